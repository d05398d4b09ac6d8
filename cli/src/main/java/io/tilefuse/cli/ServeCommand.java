package io.tilefuse.cli;

import io.tilefuse.api.FileAccess;
import io.tilefuse.client.Login;
import io.tilefuse.engine.Database;
import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.Server;
import io.tilefuse.server.ServerSettings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code rasql serve}: serves a database over HTTP until the process is told to stop. */
@Command(name = "serve", description = "Serves a database over HTTP.", sortOptions = false)
final class ServeCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    @Option(names = "--port", paramLabel = "PORT", description = "Default: ${DEFAULT-VALUE}. With 0, any free one.")
    private int port = Protocol.DEFAULT_PORT;

    @Option(names = "--host", paramLabel = "HOST", description = "A loopback address. Default: ${DEFAULT-VALUE}.")
    private String host = "127.0.0.1";

    @Option(
            names = "--data-dir",
            paramLabel = "FOLDER",
            description = "Lets decode read the files in this folder, through filePaths.")
    private @Nullable Path dataFolder;

    @Mixin
    HelpOption help = new HelpOption();

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        ServerSettings settings = settings();
        Path folder = databaseOption.folder();
        try (StopSignal stop = new StopSignal();
                Database database = Database.open(folder)) {
            database.warmUp();
            try (Server server = Server.start(database, settings)) {
                server.announceIn(folder);
                terminal.println("Serving " + folder + " at "
                        + Login.to(host, server.port(), false).address().resolve(Protocol.QUERY_PATH));
                terminal.flush();
                stop.await();
            } catch (IOException e) {
                throw Failure.cannot("listen on " + host + ", port " + port, e);
            }
        }
        return Main.SUCCESS;
    }

    private ServerSettings settings() {
        if (dataFolder != null && !Files.isDirectory(dataFolder)) {
            throw new Failure("--data-dir " + dataFolder + " is not a folder");
        }
        FileAccess fileAccess = dataFolder == null ? FileAccess.none() : FileAccess.within(dataFolder);
        try {
            return new ServerSettings(new InetSocketAddress(host, port), fileAccess);
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }
}
