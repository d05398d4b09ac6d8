package io.tilefuse.storage.backup;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A backup is one line of text and then records. A record is its length, the length's complement, and a sealed body
 * that starts with its number and its kind, so one that is lost or moved is noticed. A tile's record is followed by
 * its cells, in the format of a stored tile whose id is that number.
 */
public final class BackupFormat {
    private static final String TITLE = "Tilefuse backup";
    /** Format 2 added kinds of metadata, links, views and styles. The records of format 1 are among its own. */
    private static final int NUMBER = 2;

    static final byte[] FIRST_LINE = firstLine(NUMBER);

    static final int CATALOG = 0;
    static final int COLLECTION = 1;
    static final int ARRAY = 2;
    static final int TILE = 3;
    static final int END = 4;
    static final int LINKED_FILE = 5;

    private BackupFormat() {}

    /** Whether a file begins as a backup of any format does. */
    public static boolean isBackup(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return hasTitle(in.readNBytes(FIRST_LINE.length));
        }
    }

    static boolean isReadable(byte[] line) {
        return IntStream.rangeClosed(1, NUMBER).anyMatch(number -> Arrays.equals(line, firstLine(number)));
    }

    private static byte[] firstLine(int number) {
        return (TITLE + ", format " + number + "\n").getBytes(StandardCharsets.US_ASCII);
    }

    static boolean hasTitle(byte[] start) {
        return new String(start, StandardCharsets.US_ASCII).startsWith(TITLE);
    }
}
