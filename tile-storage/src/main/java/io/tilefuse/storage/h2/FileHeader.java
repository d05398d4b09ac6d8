package io.tilefuse.storage.h2;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.h2.mvstore.DataUtils;

/** The line of text at the start of H2's file. It names a recent chunk, but H2 does not write it for each. */
record FileHeader(String line) {
    static final int BLOCK_BYTES = 4096;

    /** There are two copies. */
    static final int BYTES = 2 * BLOCK_BYTES;

    private static final Pattern VERSION = Pattern.compile(",version:(\\p{XDigit}{1,15}),");

    /**
     * The header of a file in this state.
     *
     * @param clean whether H2 is to trust it after looking for the latest twenty chunks, rather than for all
     */
    static FileHeader naming(Checkpoint state, boolean clean) {
        String fields = "H:2,block:%x,blockSize:%x,chunk:%x,clean:%x,created:0,format:3,version:%x"
                .formatted(state.block(), BLOCK_BYTES, state.chunk(), clean ? 1 : 0, state.version());
        int checksum = DataUtils.getFletcher32(fields.getBytes(StandardCharsets.US_ASCII), 0, fields.length());
        return new FileHeader(fields + ",fletcher:" + Integer.toHexString(checksum) + "\n");
    }

    static FileHeader of(byte[] start) {
        return new FileHeader(new String(start, 0, BLOCK_BYTES, StandardCharsets.ISO_8859_1));
    }

    ByteBuffer bytes() {
        byte[] text = line.getBytes(StandardCharsets.ISO_8859_1);
        return ByteBuffer.allocate(BYTES).put(0, text).put(BLOCK_BYTES, text);
    }

    long version() {
        Matcher field = VERSION.matcher(line);
        return field.find() ? DataUtils.parseHexLong(field.group(1)) : 0;
    }

    /** Whether the file has been opened at a checkpoint. H2's own headers give a time of creation, and it keeps ours. */
    boolean namesCheckpoint() {
        return line.contains(",created:0,");
    }

    boolean isClosedAt(Checkpoint checkpoint) {
        return isClosed() && version() == checkpoint.version();
    }

    /** Whether the file was closed at a later checkpoint. */
    boolean supersedes(Checkpoint checkpoint) {
        return isClosed() && version() > checkpoint.version();
    }

    private boolean isClosed() {
        return line.contains(",clean:1,");
    }
}
