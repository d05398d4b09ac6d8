package io.tilefuse.formats.png;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.picture.Palette;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32;

/** Walks through a PNG's chunks and checks them. As a stream, it is the data of the {@code IDAT} chunks, joined. */
final class ChunkReader extends InputStream {
    private static final String TRANSPARENCY = "tRNS";
    private static final Set<String> CRITICAL = Set.of("IHDR", "PLTE", TRANSPARENCY, "IDAT", "IEND");

    private final DataInputStream in;
    private final CRC32 checksum = new CRC32();
    private String type = "";
    private long remaining;
    private byte[] transparency = {};
    private byte[] colours = {};

    ChunkReader(InputStream file) {
        this.in = new DataInputStream(new BufferedInputStream(file));
    }

    static RasqlException damaged(String cause) {
        return ErrorCode.CONVERSION_FAILED.error("the PNG file is damaged: %s", cause);
    }

    /** Reads up to the pixels. */
    PngHeader readHeader() throws IOException {
        if (in.readLong() != PngHeader.SIGNATURE) {
            throw ErrorCode.CONVERSION_FAILED.error("the file does not start as a PNG does");
        }
        startChunk();
        if (!type.equals("IHDR") || remaining != PngHeader.BYTES) {
            throw damaged("it has no header");
        }
        byte[] header = new byte[PngHeader.BYTES];
        readData(header, 0, header.length);
        while (!type.equals("IDAT")) {
            if (type.equals("IEND")) {
                throw damaged("it has no pixels");
            }
            if (type.equals("PLTE")) {
                colours = new byte[(int) Math.min(remaining, 3 * Palette.MOST_COLORS)];
                readData(colours, 0, colours.length);
            }
            if (type.equals(TRANSPARENCY)) {
                transparency = new byte[(int) Math.min(remaining, Palette.MOST_COLORS)];
                readData(transparency, 0, transparency.length);
            }
            nextChunk();
        }
        return PngHeader.parse(header);
    }

    /** The data of the chunk {@code tRNS}, if {@link #readHeader} has met one. */
    ByteBuffer transparency() {
        return ByteBuffer.wrap(transparency);
    }

    /** The red, green, blue and alpha of each colour in the chunk {@code PLTE}, if {@link #readHeader} has met one. */
    List<List<Integer>> palette() {
        return IntStream.range(0, colours.length / 3)
                .mapToObj(n -> List.of(
                        colours[3 * n] & 0xff,
                        colours[3 * n + 1] & 0xff,
                        colours[3 * n + 2] & 0xff,
                        n < transparency.length ? transparency[n] & 0xff : 0xff))
                .toList();
    }

    /** Reads what follows the pixels, since only the last chunk shows that the file is whole. */
    void readTrailer() throws IOException {
        while (!type.equals("IEND")) {
            nextChunk();
        }
        endChunk();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (type.equals("IDAT") && remaining == 0) {
            nextChunk();
        }
        if (!type.equals("IDAT")) {
            return -1;
        }
        int count = (int) Math.min(length, remaining);
        readData(into, offset, count);
        return count;
    }

    private void nextChunk() throws IOException {
        endChunk();
        startChunk();
    }

    private void startChunk() throws IOException {
        remaining = Integer.toUnsignedLong(in.readInt());
        byte[] name = new byte[4];
        in.readFully(name);
        type = new String(name, StandardCharsets.US_ASCII);
        if (!type.chars().allMatch(letter -> letter < 128 && Character.isLetter(letter))) {
            throw damaged("a chunk has no name");
        }
        if (Character.isUpperCase(type.charAt(0)) && !CRITICAL.contains(type)) {
            throw damaged("it depends on a chunk " + type + ", which the format does not define");
        }
        checksum.reset();
        checksum.update(name);
    }

    private void endChunk() throws IOException {
        byte[] skipped = new byte[(int) Math.min(remaining, 8192)];
        while (remaining > 0) {
            readData(skipped, 0, (int) Math.min(remaining, skipped.length));
        }
        // Damage to any other chunk cannot change a cell.
        if (in.readInt() != (int) checksum.getValue() && CRITICAL.contains(type)) {
            throw damaged("the checksum of a chunk " + type + " is wrong");
        }
    }

    private void readData(byte[] into, int offset, int length) throws IOException {
        in.readFully(into, offset, length);
        checksum.update(into, offset, length);
        remaining -= length;
    }
}
