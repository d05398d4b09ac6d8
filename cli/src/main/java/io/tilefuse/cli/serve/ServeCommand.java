package io.tilefuse.cli.serve;

import io.tilefuse.api.FileAccess;
import io.tilefuse.cli.connection.DatabaseOption;
import io.tilefuse.cli.connection.SparkOptions;
import io.tilefuse.cli.terminal.ExitCode;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HelpOption;
import io.tilefuse.cli.terminal.PrivateFiles;
import io.tilefuse.cli.terminal.ShutdownSignal;
import io.tilefuse.cli.terminal.Terminal;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.Server;
import io.tilefuse.server.ServerSettings;
import io.tilefuse.storage.location.Location;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rasql serve}: serves a database over HTTP until the process is told to stop. */
@Command(name = "serve", description = "Serves a database over HTTP.", sortOptions = false, abbreviateSynopsis = true)
public final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    @Option(
            names = "--port",
            order = 1,
            paramLabel = "PORT",
            description = "Default: ${DEFAULT-VALUE}. With 0, any free one.")
    private int port = Protocol.DEFAULT_PORT;

    @Option(
            names = "--host",
            order = 2,
            paramLabel = "HOST",
            description = "The address to listen on. Any but loopback needs users. Default: ${DEFAULT-VALUE}.")
    private String host = "127.0.0.1";

    @Option(
            names = "--allow-host",
            order = 3,
            paramLabel = "NAME",
            description = "Another name by which clients reach this server. May be repeated.")
    private List<String> hostNames = new ArrayList<>();

    @Option(
            names = "--public-url",
            order = 3,
            paramLabel = "URL",
            description = "Where a proxy offers this server, for the links in OGC capabilities.")
    private Optional<String> publicUrl = Optional.empty();

    @Option(
            names = "--allow-origin",
            order = 4,
            paramLabel = "URL",
            description = "Lets the web pages of this site read. May be repeated.")
    private List<String> origins = new ArrayList<>();

    @Option(
            names = "--data-dir",
            order = 5,
            paramLabel = "FOLDER",
            description = "Lets queries read the files in this folder.")
    private @Nullable Path dataFolder;

    @Option(
            names = "--allow-url",
            order = 5,
            paramLabel = "PREFIX",
            description = "Lets queries read the URLs under this prefix, such as s3://bucket/scenes. May be repeated.")
    private List<String> urlPrefixes = new ArrayList<>();

    @Option(
            names = "--log",
            order = 6,
            paramLabel = "FILE",
            description = "Appends a line for each query. Default: standard error.")
    private @Nullable Path logFile;

    @Option(names = "--no-db", order = 7, description = "Opens no database, so that there are only files to query.")
    private boolean filesAlone;

    @Option(
            names = "--attached",
            order = 7,
            description =
                    "For a program that starts its own server: prints the token, and stops when standard input ends.")
    private boolean attached;

    @Mixin
    private TlsOptions tls = new TlsOptions();

    @Mixin
    private LimitOptions limits = new LimitOptions();

    @Mixin
    private SparkOptions spark = new SparkOptions();

    @Mixin
    HelpOption help = new HelpOption();

    public ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        // Not in simplelogger.properties, where the calendar would be loaded for every command that reads netCDF.
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.showDateTime", "true");
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.dateTimeFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSXXX");
        try (OutputStream log = logFile == null
                ? null
                : Channels.newOutputStream(Files.newByteChannel(
                        logFile,
                        Set.of(StandardOpenOption.CREATE, StandardOpenOption.APPEND),
                        PrivateFiles.attributes(logFile)))) {
            serve(settings().withQueryLog(log == null ? System.err : log), location());
        } catch (IOException e) {
            throw Failure.cannot("write to " + logFile, e);
        }
        return ExitCode.SUCCESS;
    }

    private Optional<Location> location() {
        if (filesAlone && databaseOption.isGiven()) {
            throw new Failure("give either --db or --no-db");
        }
        return filesAlone ? Optional.empty() : Optional.of(databaseOption.location());
    }

    private void serve(ServerSettings settings, Optional<Location> stored) throws InterruptedException {
        Settings engine = stored.map(place -> spark.applyTo(limits.engine(), place))
                .orElseGet(() -> spark.applyTo(limits.engine()));
        Optional<Path> folder = stored.flatMap(Location::folder);
        String location = stored.map(Location::toString).orElse("files");
        folder.flatMap(RemoteDatabase::holding).ifPresent(other -> {
            throw new Failure(location + " is being served already, by the server at " + other.place());
        });
        try (ShutdownSignal stop = new ShutdownSignal(settings.stopTimeout());
                Database database =
                        stored.map(place -> Database.open(place, engine)).orElseGet(() -> Database.ofFiles(engine))) {
            if (attached) {
                stop.alsoAtEndOf(System.in);
            }
            engine.cluster().ifPresent(Cluster::slots); // It starts now, so that a wrong master shows at once.
            database.runner().warmUp();
            try (Server server = start(database, settings)) {
                if (folder.isPresent()) {
                    server.announceIn(folder.get());
                }
                if (server.isExposed()) {
                    terminal.warn("rasql: without TLS, passwords cross the network in the clear. See --tls-cert.");
                }
                if (server.isOpenToAllAccounts()) {
                    terminal.warn(
                            "rasql: this system cannot tell who connects, so every account on it may read and change"
                                    + " the database. To ask for a password, run rasql user add.");
                }
                terminal.println("Serving " + location + " at " + server.url().resolve(Protocol.QUERY_PATH));
                if (attached) {
                    terminal.println("Token " + server.token());
                }
                terminal.flush();
                stop.await();
            } catch (IOException e) {
                throw Failure.cannot("write in " + location, e);
            }
        }
    }

    private Server start(Database database, ServerSettings settings) {
        try {
            return Server.start(database, settings);
        } catch (IOException e) {
            throw Failure.cannot("listen on " + host + ", port " + port, e);
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private ServerSettings settings() {
        if (dataFolder != null && !Files.isDirectory(dataFolder)) {
            throw new Failure("--data-dir " + dataFolder + " is not a folder");
        }
        try {
            FileAccess files = dataFolder == null ? FileAccess.none() : FileAccess.within(dataFolder);
            ServerSettings settings = limits.server()
                    .withHost(host)
                    .withPort(port)
                    .withPrivate(attached)
                    .withAllowedHosts(hostNames)
                    .withAllowedOrigins(origins)
                    .withFileAccess(files.withUrls(urlPrefixes));
            settings = publicUrl.map(settings::withPublicUrl).orElse(settings);
            if (location().flatMap(Location::folder).filter(Files::notExists).isPresent()) {
                settings.requireLoopback(); // A new database has no users, and none is made just to say so.
            }
            return tls.context().map(settings::withTls).orElse(settings);
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }
}
