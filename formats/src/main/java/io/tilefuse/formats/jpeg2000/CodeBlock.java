package io.tilefuse.formats.jpeg2000;

import java.util.Arrays;

/**
 * What the packets have brought of one block. Its first pass cleans up the highest bit plane, and each further plane has
 * three. A segment is a run of passes after which the coder was flushed.
 */
final class CodeBlock {
    static final int SIGNIFICANCE = 0;
    static final int REFINEMENT = 1;
    static final int CLEANUP = 2;

    /** Magnitudes are held with one bit below the point, and a sign. */
    static final int MOST_PLANES = 30;

    private static final int FIRST_BYPASSED = 10;

    final SampleBox box;
    final int planes;
    final int ways;

    private int lengthBits = 3;
    private int passes;
    private int segments;
    private int[] segmentEnds = new int[1];
    private byte[] bytes = {};

    CodeBlock(SampleBox box, int planes, int ways) {
        if (planes > MOST_PLANES) {
            throw Jpeg2000Errors.unsupported("more than " + MOST_PLANES + " bit planes");
        }
        this.box = box;
        this.planes = planes;
        this.ways = ways;
    }

    static int kindOf(int pass) {
        return (pass + CLEANUP) % 3;
    }

    boolean isBypassed(int pass) {
        return (ways & BandCoding.BYPASS) != 0 && pass >= FIRST_BYPASSED && kindOf(pass) != CLEANUP;
    }

    boolean startsSegment(int pass) {
        return pass == 0 || (ways & BandCoding.TERMINATE_ALL) != 0 || isBypassed(pass) != isBypassed(pass - 1);
    }

    /** Reads from a packet's header how many passes it adds, and the lengths of their segments. */
    void readLengths(StuffedBits header) {
        int end = passes + readPassCount(header);
        while (header.bit() == 1) {
            lengthBits++;
        }
        if (end > 3 * planes - 2) {
            throw Jpeg2000Errors.damaged("a block has more passes than its bit planes need");
        }
        while (passes < end) {
            int first = passes;
            do {
                passes++;
            } while (passes < end && !startsSegment(passes));
            int width = lengthBits + 31 - Integer.numberOfLeadingZeros(passes - first);
            long total = width < Integer.SIZE ? (long) length() + header.bits(width) : Long.MAX_VALUE;
            if (total > Integer.MAX_VALUE) {
                throw Jpeg2000Errors.damaged("a block is impossibly long");
            }
            if (startsSegment(first) && ++segments > segmentEnds.length) {
                segmentEnds = Arrays.copyOf(segmentEnds, 2 * segments);
            }
            segmentEnds[segments - 1] = (int) total;
        }
    }

    private static int readPassCount(StuffedBits header) {
        int count = 1;
        for (int width : new int[] {1, 1, 2, 5}) {
            int more = header.bits(width);
            count += more;
            if (more < (1 << width) - 1) {
                return count;
            }
        }
        return count + header.bits(7);
    }

    /** Takes the bytes that the last header announced from a packet's body, and gives the place after them. */
    int readBytes(byte[] packets, int position) {
        int had = bytes.length;
        int count = length() - had;
        if (count > packets.length - position) {
            throw Jpeg2000Errors.damaged("the packets of a tile end early");
        }
        bytes = Arrays.copyOf(bytes, had + count);
        System.arraycopy(packets, position, bytes, had, count);
        return position + count;
    }

    private int length() {
        return segmentStart(segments);
    }

    int segmentStart(int segment) {
        return segment == 0 ? 0 : segmentEnds[segment - 1];
    }

    int passes() {
        return passes;
    }

    byte[] bytes() {
        return bytes;
    }
}
