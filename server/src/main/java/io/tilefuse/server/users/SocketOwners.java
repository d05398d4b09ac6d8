package io.tilefuse.server.users;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Tells whether the account that runs this process also made a socket. Linux lists every TCP socket of the machine with
 * the id of its maker, and both ends of a connection over loopback are among them.
 */
public final class SocketOwners {
    private static final Path PROCESS = Path.of("/proc/self");
    private static final int UID_COLUMN = 7;
    private static final int INODE_COLUMN = 9;

    /** A table is not read at one moment, and can skip a socket when its neighbour goes. */
    private static final int TRIES = 3;

    /** A socket of IPv6 that talks IPv4, as Java's do, is in the table of IPv6 with mapped addresses. */
    private enum Table {
        IPV4("net/tcp", 4),
        IPV6("net/tcp6", 16);

        private final String file;
        private final int addressBytes;

        Table(String file, int addressBytes) {
            this.file = file;
            this.addressBytes = addressBytes;
        }

        Table other() {
            return this == IPV4 ? IPV6 : IPV4;
        }
    }

    private final String ownUid;

    /** The kernel takes milliseconds to list a table, and the next client is likely of the same kind as the last. */
    private volatile Table likely = Table.IPV4;

    SocketOwners(String ownUid) {
        this.ownUid = ownUid;
    }

    /** Empty on a system that has no such tables, or whose tables lack this process's listening socket. */
    public static Optional<SocketOwners> ofThisMachine(InetSocketAddress listening) {
        // The line has the real id, the effective one, the saved one, and that for files, which sockets get.
        return lineWith("status", "Uid:\t")
                .map(line -> new SocketOwners(line.split("\\s+", -1)[4]))
                .filter(owners -> owners.row(List.of(listening)).isPresent());
    }

    /** Whether the socket at the client's end is open, and is this account's. */
    public boolean isOurs(InetSocketAddress client, InetSocketAddress server) {
        // What a closed socket leaves behind has no inode, and shows the id of root.
        return row(List.of(client, server))
                .map(line -> line.strip().split("\\s+", -1))
                .filter(columns -> columns[UID_COLUMN].equals(ownUid) && !columns[INODE_COLUMN].equals("0"))
                .isPresent();
    }

    private Optional<String> row(List<InetSocketAddress> ends) {
        Table table = likely;
        for (int looks = 0; looks < 2 * TRIES; looks++, table = table.other()) {
            if (table == Table.IPV6 || ends.get(0).getAddress() instanceof Inet4Address) {
                Optional<String> line = lineWith(table.file, spell(ends, table.addressBytes));
                if (line.isPresent()) {
                    likely = table;
                    return line;
                }
            }
        }
        return Optional.empty();
    }

    /** A row starts with its number and a colon, the socket's own end, and the other. */
    private static String spell(List<InetSocketAddress> ends, int addressBytes) {
        return ends.stream().map(end -> spell(end, addressBytes)).collect(Collectors.joining(" ", ": ", " "));
    }

    /** An address is words of 32 bits, each printed as the processor reads it. */
    private static String spell(InetSocketAddress end, int bytes) {
        byte[] address = end.getAddress().getAddress();
        ByteBuffer words = ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
        if (address.length < bytes) {
            words.putShort(10, (short) 0xffff);
        }
        words.put(bytes - address.length, address);
        HexFormat hex = HexFormat.of().withUpperCase();
        StringBuilder text = new StringBuilder();
        while (words.hasRemaining()) {
            text.append(hex.toHexDigits(words.getInt()));
        }
        return text + ":" + hex.toHexDigits((short) end.getPort());
    }

    private static Optional<String> lineWith(String name, String text) {
        Path file = PROCESS.resolve(name);
        if (Files.notExists(file)) {
            return Optional.empty();
        }
        try (BufferedReader table = Files.newBufferedReader(file, StandardCharsets.ISO_8859_1)) {
            return table.lines().filter(line -> line.contains(text)).findFirst();
        } catch (IOException e) {
            throw new UncheckedIOException("cannot tell who connects, since " + file + " cannot be read", e);
        }
    }
}
