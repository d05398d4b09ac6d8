package io.tilefuse.formats.jpeg2000;

import java.util.Arrays;
import java.util.Set;

/**
 * The binary arithmetic decoder of JPEG 2000. Each context has a state, which estimates how likely its less probable
 * symbol is, and moves whenever the interval has to be widened.
 */
final class MqDecoder {
    static final int RUN = 17;
    static final int UNIFORM = 18;

    /** Table C.2 of the standard: the estimate of each state, and the next after either symbol. */
    private static final int[] ESTIMATES = {
        0x5601, 0x3401, 0x1801, 0x0ac1, 0x0521, 0x0221, 0x5601, 0x5401, 0x4801, 0x3801, 0x3001, 0x2401, 0x1c01, 0x1601,
        0x5601, 0x5401, 0x5101, 0x4801, 0x3801, 0x3401, 0x3001, 0x2801, 0x2401, 0x2201, 0x1c01, 0x1801, 0x1601, 0x1401,
        0x1201, 0x1101, 0x0ac1, 0x09c1, 0x08a1, 0x0521, 0x0441, 0x02a1, 0x0221, 0x0141, 0x0111, 0x0085, 0x0049, 0x0025,
        0x0015, 0x0009, 0x0005, 0x0001, 0x5601
    };

    private static final int[] AFTER_LIKELY = {
        1, 2, 3, 4, 5, 38, 7, 8, 9, 10, 11, 12, 13, 29, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30,
        31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 45, 46
    };
    private static final int[] AFTER_UNLIKELY = {
        1, 6, 9, 12, 29, 33, 6, 14, 14, 14, 17, 18, 20, 21, 14, 14, 15, 16, 17, 18, 19, 19, 20, 21, 22, 23, 24, 25, 26,
        27, 28, 29, 30, 31, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 46
    };

    /** In these states the less probable symbol becomes the more probable one. */
    private static final Set<Integer> SWITCHING = Set.of(0, 6, 14);

    /**
     * A context holds its estimate in the high half, then its state, a bit that is 0, and its likely symbol. Setting that bit
     * after an unlikely symbol makes the low byte an index of this table, which has the context's next value.
     */
    private static final int[] NEXT = new int[256];

    static {
        for (int index = 0; index < 4 * ESTIMATES.length; index++) {
            int state = index >> 2;
            NEXT[index] = (index & 2) == 0
                    ? context(AFTER_LIKELY[state], index & 1)
                    : context(AFTER_UNLIKELY[state], (index & 1) ^ (SWITCHING.contains(state) ? 1 : 0));
        }
    }

    private final int[] contexts = new int[UNIFORM + 1];
    private byte[] bytes = {};
    private int position;
    private int end;
    private int interval;

    /** The bits from 32 up are held against the interval. Below them lie {@link #spare} more. */
    private long code;

    private int spare;

    private static int context(int state, int likely) {
        return (ESTIMATES[state] << 16) | (state << 2) | likely;
    }

    void resetContexts() {
        Arrays.fill(contexts, context(0, 0));
        contexts[0] = context(4, 0);
        contexts[RUN] = context(3, 0);
        contexts[UNIFORM] = context(46, 0);
    }

    void start(byte[] segment, int from, int to) {
        bytes = segment;
        position = from;
        end = to;
        interval = 0x8000;
        code = (long) byteAt(from) << 39;
        spare = -7;
        refill();
    }

    /** Noise makes the outcome a matter of chance, so this computes it with no branch that a processor could guess wrong. */
    int decode(int context) {
        int state = contexts[context];
        int estimate = state >>> 16;
        int rest = interval - estimate;
        long above = code - ((long) estimate << 32);
        int inLower = (int) (above >> 63);
        if (((rest - 0x8000) | inLower) >= 0) {
            interval = rest;
            code = above;
            return state & 1;
        }
        // The likely symbol has the larger part, which is usually the upper one.
        int unlikely = (inLower ^ ((rest - estimate) >> 31)) & 1;
        contexts[context] = NEXT[(state | (unlikely << 1)) & 0xff];
        int part = rest ^ ((rest ^ estimate) & inLower);
        int shift = Integer.numberOfLeadingZeros(part) - 16;
        interval = part << shift;
        code = (above + ((long) (estimate & inLower) << 32)) << shift;
        spare -= shift;
        if (spare < 0) {
            refill();
        }
        return (state & 1) ^ unlikely;
    }

    /** A byte after 255 overlaps it by one bit, which holds a carry. A marker, like the end, reads as ones for ever. */
    private void refill() {
        while (spare <= 24) {
            boolean stuffed = byteAt(position) == 0xff;
            int next = byteAt(position + 1);
            boolean ended = stuffed && next > 0x8f;
            position += ended ? 0 : 1;
            spare += stuffed && !ended ? 7 : 8;
            code += (long) (ended ? 0xff : next) << (32 - spare);
        }
    }

    private int byteAt(int place) {
        return place < end ? bytes[place] & 0xff : 0xff;
    }
}
