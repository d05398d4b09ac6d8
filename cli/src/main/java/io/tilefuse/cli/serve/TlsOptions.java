package io.tilefuse.cli.serve;

import io.tilefuse.cli.terminal.Failure;
import io.tilefuse.server.Tls;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a server speak HTTPS. */
final class TlsOptions {
    private static final String PASSWORD_VARIABLE = "TILEFUSE_KEYSTORE_PASSWORD";

    @Option(
            names = "--tls-cert",
            order = 10,
            paramLabel = "FILE",
            description = "Serves HTTPS, with the certificates in this PEM file.")
    private @Nullable Path certificates;

    @Option(
            names = "--tls-key",
            order = 11,
            paramLabel = "FILE",
            description = "Their private key. Default: the same file.")
    private @Nullable Path key;

    @Option(
            names = "--tls-keystore",
            order = 12,
            paramLabel = "FILE",
            description = "Serves HTTPS from a PKCS #12 or JKS file, whose password is in $" + PASSWORD_VARIABLE + ".")
    private @Nullable Path keyStore;

    Optional<SSLContext> context() {
        if ((keyStore != null && certificates != null) || (key != null && certificates == null)) {
            throw new Failure("give either --tls-cert with --tls-key, or --tls-keystore");
        }
        try {
            if (keyStore != null) {
                return Optional.of(Tls.fromKeyStore(keyStore, password()));
            }
            return certificates == null
                    ? Optional.empty()
                    : Optional.of(Tls.fromPem(certificates, Objects.requireNonNullElse(key, certificates)));
        } catch (IOException e) {
            throw Failure.cannot(
                    "read "
                            + (e instanceof FileSystemException file
                                    ? file.getFile()
                                    : Objects.requireNonNullElse(keyStore, certificates)),
                    e);
        }
    }

    private static String password() {
        return Optional.ofNullable(System.getenv(PASSWORD_VARIABLE))
                .orElseThrow(() -> new Failure("set " + PASSWORD_VARIABLE + " to the key store's password"));
    }
}
