package io.tilefuse.server;

import io.tilefuse.api.FileAccess;
import java.net.InetSocketAddress;

/**
 * How a database is served.
 *
 * @param address where to listen: a loopback address, with port 0 for any free one
 * @param fileAccess the files that queries may read through {@code filePaths}
 */
public record ServerSettings(InetSocketAddress address, FileAccess fileAccess) {
    /** Refuses an address that other machines could reach, with a message fit for users. */
    public ServerSettings {
        if (address.isUnresolved() || !address.getAddress().isLoopbackAddress()) {
            throw new IllegalArgumentException(address.getHostString()
                    + " is not a loopback address. A database has no users, so anyone who reached it could change it."
                    + " Listen on 127.0.0.1, and let other machines in through an SSH tunnel.");
        }
    }
}
