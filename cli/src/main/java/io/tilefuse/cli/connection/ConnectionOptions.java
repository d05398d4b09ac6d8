package io.tilefuse.cli.connection;

import io.tilefuse.api.ServerException;
import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.cli.terminal.HomePaths;
import io.tilefuse.client.Login;
import io.tilefuse.client.RemoteDatabase;
import io.tilefuse.engine.Settings;
import io.tilefuse.protocol.Protocol;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say which database a command works on. */
public final class ConnectionOptions {
    /** A host, or a URL as {@code rasql serve} prints it. An IPv6 address with no brackets does not match. */
    private static final Pattern SERVER = Pattern.compile(
            "(?:https?://)?(?<host>\\[[^]]+]|[^:/]+)(?::(?<port>\\d{1,5}))?(?:" + Protocol.QUERY_PATH + ")?/?");

    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    @Option(
            names = {"-s", "--server"},
            paramLabel = "HOST",
            description =
                    "Uses a running server in place of a folder: HOST, HOST:PORT, or https://HOST for TLS. Default with --port: localhost.")
    private @Nullable String host;

    @Option(
            names = {"-p", "--port"},
            paramLabel = "PORT",
            description = "That server's port. Default with --server: " + Protocol.DEFAULT_PORT + ".")
    private @Nullable Integer port;

    @Option(
            names = {"-d", "--database"},
            paramLabel = "NAME",
            description = "Accepted for rasdaman's scripts, and only printed.")
    private String databaseName = "RASBASE";

    @Option(
            names = "--user",
            paramLabel = "NAME",
            description = "Who you are to that server. Default: the first line of ~/.raspass.")
    private @Nullable String user;

    @Option(
            names = "--passwd",
            paramLabel = "PASSWORD",
            description = "Default: the user's line of ~/.raspass, as user:password.")
    private @Nullable String password;

    @Option(
            names = "--cacert",
            paramLabel = "FILE",
            description = "Uses TLS, and trusts the certificates in this PEM file.")
    private @Nullable Path certificates;

    public String databaseName() {
        return databaseName;
    }

    /** If a server is named and none answers, this fails. A folder in its place would be another database. */
    public TargetDatabase open() {
        return open(Settings.defaults());
    }

    /** The same, but a database that {@code --db} names is not created: an empty one would hide a misspelt name. */
    public TargetDatabase openExisting() {
        return databaseOption.isGiven() && !namesServer() ? TargetDatabase.at(databaseOption.existing()) : open();
    }

    /** Like {@link #open()}, but not before a statement needs it, and with large queries on Spark if the options ask. */
    public TargetDatabase openWhenNeeded(Settings settings, SparkOptions spark) {
        if (!namesServer()) {
            return new DeferredTarget(databaseOption.location(), settings, spark);
        }
        spark.refuseForServer();
        return open();
    }

    /** Like {@link #open()}, with the settings for a folder that this process opens. */
    public TargetDatabase open(Settings settings) {
        if (!namesServer()) {
            return TargetDatabase.at(databaseOption.location(), settings);
        }
        if (databaseOption.isGiven()) {
            throw new Failure("give either --db for a folder, or --server and --port for a running server");
        }
        Login anyone = address();
        Optional<PasswordFile.Entry> saved = user != null && password != null
                ? Optional.empty()
                : PasswordFile.find(HomePaths.home().resolve(".raspass"), Optional.ofNullable(user));
        try {
            return new TargetDatabase.Remote(RemoteDatabase.connect(identified(anyone, saved)), false);
        } catch (ServerException e) {
            throw new Failure(e.getMessage() + advice(e, saved.filter(entry -> password == null)));
        }
    }

    private boolean namesServer() {
        return host != null || port != null;
    }

    private Login address() {
        String given = Objects.requireNonNullElse(host, "localhost");
        boolean secure = given.startsWith("https://") || certificates != null;
        Matcher parts = SERVER.matcher(given);
        boolean plain = parts.matches();
        int number = Objects.requireNonNullElse(port, Protocol.DEFAULT_PORT);
        if (plain && parts.group("port") != null) {
            number = Integer.parseInt(parts.group("port"));
            if (port != null && port != number) {
                throw new Failure("--server names the port " + number + ", but --port names " + port);
            }
        }
        try {
            Login login = Login.to(plain ? parts.group("host") : given, number).withTls(secure);
            return certificates == null ? login : login.withCertificates(certificates);
        } catch (IllegalArgumentException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
    }

    private Login identified(Login login, Optional<PasswordFile.Entry> saved) {
        if (user != null && password != null) {
            return login.withUser(user, password);
        }
        return saved.map(entry -> login.withUser(entry.user(), Objects.requireNonNullElse(password, entry.password())))
                .orElse(login);
    }

    private static String advice(ServerException failure, Optional<PasswordFile.Entry> tried) {
        if (failure.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return "\n  "
                    + tried.map(PasswordFile.Entry::origin)
                            .orElse("Give --user and --passwd, or write user:password in ~/.raspass.");
        }
        if (failure.getCause() instanceof SSLHandshakeException) {
            return "\n  If the server's certificate is your own, name it with --cacert.";
        }
        return failure.getCause() instanceof ConnectException
                ? "\n  Start one with rasql serve, or leave out --server and --port to open a folder directly."
                : "";
    }
}
