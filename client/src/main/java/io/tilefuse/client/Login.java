package io.tilefuse.client;

import io.tilefuse.model.PublicApi;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;

/**
 * How to reach a server, and who is asking.
 *
 * @param address with the scheme {@code http} or {@code https}, and no path
 * @param authorization the value of that header
 * @param certificates a PEM file with the only certificates to trust, in place of Java's own
 */
@PublicApi
public record Login(URI address, Optional<String> authorization, Optional<Path> certificates) {
    private static final int LAST_PORT = 0xffff;

    /** Throws {@link IllegalArgumentException} with a message fit for users. */
    public static Login to(String host, int port, boolean secure) {
        if (port < 1 || port > LAST_PORT) {
            throw new IllegalArgumentException("there is no port " + port);
        }
        try {
            URI address = new URI(secure ? "https" : "http", null, host, port, null, null, null);
            return new Login(address, Optional.empty(), Optional.empty());
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(host + " is not a host's name or address", e);
        }
    }

    public Login as(String user, String password) {
        byte[] pair = (user + ":" + password).getBytes(StandardCharsets.UTF_8);
        return new Login(address, Optional.of("Basic " + Base64.getEncoder().encodeToString(pair)), certificates);
    }

    public Login trusting(Path pemFile) {
        return new Login(address, authorization, Optional.of(pemFile));
    }

    /** Leaves the password out of logs. */
    @Override
    public String toString() {
        return address.toString();
    }
}
