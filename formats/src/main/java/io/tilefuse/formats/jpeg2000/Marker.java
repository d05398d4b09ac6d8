package io.tilefuse.formats.jpeg2000;

import io.tilefuse.formats.io.Bytes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A segment of a codestream's header: two bytes that say what it is, two for its length, and its parameters. */
record Marker(int code, ByteBuffer parameters) {
    static final int START = 0xff4f;
    static final int SIZE = 0xff51;
    static final int CODING = 0xff52;
    static final int BAND_CODING = 0xff53;
    static final int QUANTIZATION = 0xff5c;
    static final int BAND_QUANTIZATION = 0xff5d;
    static final int TILE_PART = 0xff90;
    static final int DATA = 0xff93;
    static final int END = 0xffd9;

    /** All others, such as lists of lengths and comments, change no sample. */
    private static final Set<Integer> NEEDED = Set.of(SIZE, CODING, BAND_CODING, QUANTIZATION, BAND_QUANTIZATION);

    private static final Map<Integer, String> REFUSED = Map.of(
            0xff5e, "a region of interest",
            0xff5f, "several orders of packets",
            0xff60, "the headers of their packets kept apart",
            0xff61, "the headers of their packets kept apart");

    private static final int MOST_IN_HEADER = 1 << 16;

    /** Adds the segments that matter from a position up to a marker, and gives the position of that. */
    static long readUntil(int last, Bytes bytes, long position, List<Marker> into) {
        long at = position;
        for (int count = 0; ; count++) {
            ByteBuffer head = Jpeg2000Errors.read(bytes, at, Math.max(2, Math.min(4, bytes.size() - at)));
            int code = head.getChar(0);
            if (code == last) {
                return at;
            }
            if (code < 0xff00 || head.limit() < 4 || head.getChar(2) < 2 || count == MOST_IN_HEADER) {
                throw Jpeg2000Errors.damaged("a header is malformed");
            }
            if (REFUSED.containsKey(code)) {
                throw Jpeg2000Errors.unsupported(REFUSED.get(code));
            }
            if (NEEDED.contains(code)) {
                into.add(new Marker(code, Jpeg2000Errors.read(bytes, at + 4, head.getChar(2) - 2)));
            }
            at += 2 + head.getChar(2);
        }
    }

    int at(int offset) {
        if (offset >= parameters.limit()) {
            throw Jpeg2000Errors.damaged("a header is too short");
        }
        return parameters.get(offset) & 0xff;
    }

    long unsigned(int offset, int count) {
        long number = 0;
        for (int n = 0; n < count; n++) {
            number = (number << Byte.SIZE) | at(offset + n);
        }
        return number;
    }
}
