package io.tilefuse.cli;

import io.tilefuse.server.Protocol;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that say where to run a statement. */
final class ConnectionOptions {
    @Mixin
    private DatabaseOption databaseOption = new DatabaseOption();

    @Option(
            names = {"-s", "--server"},
            paramLabel = "HOST",
            description = "Uses a running server in place of a folder. Default with --port: localhost.")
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

    @Option(names = "--user", paramLabel = "NAME", description = "Accepted for rasdaman's scripts, and ignored.")
    @Nullable
    String user;

    @Option(names = "--passwd", paramLabel = "PASSWORD", description = "Likewise.")
    @Nullable
    String password;

    String databaseName() {
        return databaseName;
    }

    Connection open() {
        if (host == null && port == null) {
            return new EmbeddedConnection(databaseOption.folder());
        }
        if (databaseOption.isGiven()) {
            throw new Failure("give either --db for a folder, or --server and --port for a running server");
        }
        return new RemoteConnection(
                Objects.requireNonNullElse(host, "localhost"), Objects.requireNonNullElse(port, Protocol.DEFAULT_PORT));
    }
}
