package io.tilefuse.formats.cells;

import io.tilefuse.model.tile.Channel;
import java.util.Arrays;

/** Passes quickly over the cells of a channel that need no closer look, with a plain loop for each width. */
final class CellSearch {
    private CellSearch() {}

    /** The first cell from one on that may lie outside a span, or the channel's length. NaN lies outside all. */
    static int firstOutside(Channel channel, int from, Coding.Span span) {
        Object values = channel.values();
        long mask = channel.type().isSigned() ? -1 : channel.type().greatest();
        if (values instanceof float[] floats) {
            return firstOutside(floats, from, span.from(), span.to());
        }
        if (values instanceof double[] doubles) {
            return firstOutside(doubles, from, span.from(), span.to());
        }
        long least = (long) Math.ceil(span.from());
        long greatest = (long) Math.floor(span.to());
        if (values instanceof short[] shorts) {
            return firstOutside(shorts, from, mask, least, greatest);
        }
        if (values instanceof byte[] bytes) {
            return firstOutside(bytes, from, mask, least, greatest);
        }
        // A span cannot tell neighbouring integers of 64 bits apart.
        return values instanceof int[] ints ? firstOutside(ints, from, mask, least, greatest) : from;
    }

    private static int firstOutside(float[] values, int from, double least, double greatest) {
        float lo = (float) least < least ? Math.nextUp((float) least) : (float) least;
        float hi = (float) greatest > greatest ? Math.nextDown((float) greatest) : (float) greatest;
        int cell = from;
        while (cell < values.length && values[cell] >= lo && values[cell] <= hi) {
            cell++;
        }
        return cell;
    }

    private static int firstOutside(double[] values, int from, double least, double greatest) {
        int cell = from;
        while (cell < values.length && values[cell] >= least && values[cell] <= greatest) {
            cell++;
        }
        return cell;
    }

    private static int firstOutside(byte[] values, int from, long mask, long least, long greatest) {
        int cell = from;
        while (cell < values.length && (values[cell] & mask) >= least && (values[cell] & mask) <= greatest) {
            cell++;
        }
        return cell;
    }

    private static int firstOutside(short[] values, int from, long mask, long least, long greatest) {
        int cell = from;
        while (cell < values.length && (values[cell] & mask) >= least && (values[cell] & mask) <= greatest) {
            cell++;
        }
        return cell;
    }

    private static int firstOutside(int[] values, int from, long mask, long least, long greatest) {
        int cell = from;
        while (cell < values.length && (values[cell] & mask) >= least && (values[cell] & mask) <= greatest) {
            cell++;
        }
        return cell;
    }

    /** The first cell after one that has another value, or the channel's length. All NaNs count as one value. */
    static int endOfRun(Channel channel, int from) {
        int end = channel.length();
        int next = from + 1;
        Object values = channel.values();
        int change = switch (channel.type()) {
            case BOOL, CHAR, OCTET -> Arrays.mismatch((byte[]) values, from, end, (byte[]) values, next, end);
            case USHORT, SHORT -> Arrays.mismatch((short[]) values, from, end, (short[]) values, next, end);
            case ULONG, LONG -> Arrays.mismatch((int[]) values, from, end, (int[]) values, next, end);
            case UINT64, INT64 -> Arrays.mismatch((long[]) values, from, end, (long[]) values, next, end);
            case FLOAT -> Arrays.mismatch((float[]) values, from, end, (float[]) values, next, end);
            case DOUBLE -> Arrays.mismatch((double[]) values, from, end, (double[]) values, next, end);
        };
        return next + change;
    }
}
