package io.tilefuse.formats.tiff;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.HalfFloat;
import io.tilefuse.formats.raw.Interleaving;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Turns the rows of blocks, as their codec gives them, into little-endian samples of full width. */
final class RowRestorer {
    private final SampleLayout samples;
    private final byte[] stored;
    private final byte[] spare;
    private final byte[] widened;

    RowRestorer(SampleLayout samples, int pixels) {
        this.samples = samples;
        this.stored = new byte[(int) samples.storedBytes(pixels)];
        this.spare = new byte[samples.predictor() == SampleLayout.Predictor.FLOATING ? stored.length : 0];
        this.widened = new byte[samples.bits() < 8 * samples.type().bytes() ? pixels * samples.pixelBytes() : 0];
    }

    /** The next row, in an array that the call after it overwrites. */
    byte[] next(InputStream block) throws IOException {
        if (block.readNBytes(stored, 0, stored.length) < stored.length) {
            throw new EOFException();
        }
        if (widened.length > 0 && samples.type() != Atom.FLOAT) {
            return spreadBits();
        }
        int width = samples.bits() / 8;
        if (samples.predictor() == SampleLayout.Predictor.FLOATING) {
            accumulate(1, samples.interleaved());
            unshuffle(width);
        } else {
            if (samples.order() == ByteOrder.BIG_ENDIAN) {
                Interleaving.swapBytes(
                        stored,
                        0,
                        stored.length,
                        width / samples.type().channels().size());
            }
            if (samples.predictor() == SampleLayout.Predictor.INTEGER) {
                accumulate(width, width * samples.interleaved());
            }
        }
        return widened.length > 0 ? widenHalves() : stored;
    }

    /** Adds to each integer the one that lies {@code distance} bytes before it. */
    private void accumulate(int width, int distance) {
        if (width == Short.BYTES && distance == width) {
            accumulateShorts(stored);
            return;
        }
        ByteBuffer row = littleEndian(stored);
        for (int at = distance; at < stored.length; at += width) {
            switch (width) {
                case 1 -> stored[at] += stored[at - distance];
                case 2 -> row.putShort(at, (short) (row.getShort(at) + row.getShort(at - distance)));
                case 4 -> row.putInt(at, row.getInt(at) + row.getInt(at - distance));
                default -> row.putLong(at, row.getLong(at) + row.getLong(at - distance));
            }
        }
    }

    /** The bands of most satellite scenes. */
    private static void accumulateShorts(byte[] row) {
        int sum = 0;
        for (int at = 0; at < row.length - 1; at += Short.BYTES) {
            sum += (row[at] & 0xff) | (row[at + 1] << 8);
            row[at] = (byte) sum;
            row[at + 1] = (byte) (sum >> 8);
        }
    }

    /** The floating predictor stores the highest bytes of all samples first, whatever the file's byte order. */
    private void unshuffle(int width) {
        System.arraycopy(stored, 0, spare, 0, stored.length);
        int from = 0;
        for (int place = width - 1; place >= 0; place--) {
            for (int at = place; at < stored.length; at += width) {
                stored[at] = spare[from++];
            }
        }
    }

    /** Integers of odd widths follow each other, highest bit first. GDAL reverses those of three bytes if big-endian. */
    private byte[] spreadBits() {
        int bits = samples.bits();
        int width = samples.type().bytes();
        boolean reversed = bits == 24 && samples.order() == ByteOrder.BIG_ENDIAN;
        long window = 0;
        for (int to = 0, from = 0, held = 0; to < widened.length; to += width) {
            for (; held < bits; held += 8) {
                window = (window << 8) | (stored[from++] & 0xff);
            }
            held -= bits;
            int value = (int) ((window >>> held) & ((1L << bits) - 1));
            value = reversed ? Integer.reverseBytes(value) >>> 8 : value;
            for (int place = 0; place < width; place++) {
                widened[to + place] = (byte) (value >>> (8 * place));
            }
        }
        return widened;
    }

    private byte[] widenHalves() {
        ByteBuffer halves = littleEndian(stored);
        ByteBuffer floats = littleEndian(widened);
        while (halves.hasRemaining()) {
            floats.putFloat(HalfFloat.widen(halves.getShort()));
        }
        return widened;
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
