package io.tilefuse.client;

import io.tilefuse.api.support.PublicApi;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;

/** How to reach a server, and who is asking. Immutable: each {@code with} method gives a changed copy. */
@PublicApi
public final class Login {
    private static final int LAST_PORT = 0xffff;

    /** With the scheme {@code http} or {@code https}, and no path. */
    final URI address;

    /** The value of that header. */
    final Optional<String> authorization;

    final Optional<Path> certificates;

    Login(URI address, Optional<String> authorization, Optional<Path> certificates) {
        this.address = address;
        this.authorization = authorization;
        this.certificates = certificates;
    }

    /**
     * A server that has no users and no TLS.
     *
     * @throws IllegalArgumentException if there can be no such host or port
     */
    public static Login to(String host, int port) {
        if (port < 1 || port > LAST_PORT) {
            throw new IllegalArgumentException("there is no port " + port);
        }
        try {
            return new Login(new URI("http", null, host, port, null, null, null), Optional.empty(), Optional.empty());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(host + " is not a host's name or address", e);
        }
    }

    /** For a server that has users. */
    public Login withUser(String user, String password) {
        byte[] pair = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
        return new Login(address, Optional.of("Basic " + Base64.getEncoder().encodeToString(pair)), certificates);
    }

    /** With true, the connection is encrypted, and the server needs a certificate that Java trusts. */
    public Login withTls(boolean on) {
        URI changed = URI.create((on ? "https://" : "http://") + address.getRawAuthority());
        return new Login(changed, authorization, certificates);
    }

    /** Turns TLS on, and trusts only the certificates in this PEM file. */
    public Login withCertificates(Path pemFile) {
        return new Login(address, authorization, Optional.of(pemFile)).withTls(true);
    }

    /** The server's URL, without the password. */
    @Override
    public String toString() {
        return address.toString();
    }
}
