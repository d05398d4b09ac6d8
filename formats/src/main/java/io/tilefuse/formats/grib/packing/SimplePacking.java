package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.compression.BitReader;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;

/** Codes of one width, one after another. So any run of them can be read without the others. */
public final class SimplePacking implements ValuePacking {
    /** Codes pass through an array that stays in the processor's nearest cache. */
    private static final int BATCH = 2048;

    private final LinearScale scale;
    private final int bits;

    SimplePacking(LinearScale scale, int bits) {
        this.scale = scale;
        this.bits = bits;
    }

    @Override
    public Channel unpack(Bytes data, int count) {
        return unpack(data, count, 0, count);
    }

    /** The run of values from the {@code first} on, of the {@code total} that the section must hold. */
    public Channel unpack(Bytes data, long total, long first, int count) {
        if (bits == 0) {
            return scale.constant(count);
        }
        // Sections are padded to a few bytes. Any more would mean that the values belong to another grid.
        long spare = data.size() * Byte.SIZE - total * bits;
        if (spare < 0 || spare > 16 * Byte.SIZE) {
            throw GribErrors.damaged(
                    "a field has %d bytes for %d values of %d bits".formatted(data.size(), total, bits));
        }
        long start = first * bits / Byte.SIZE;
        int length = (int) (((first + count) * bits + 7) / Byte.SIZE - start);
        return DataSections.read(data.slice(start, length), bytes -> {
            BitReader input = new BitReader(bytes, 0, length);
            input.advance(first * bits % Byte.SIZE);
            float[] values = new float[count];
            int[] codes = new int[Math.min(count, BATCH)];
            for (int done = 0; done < count; done += BATCH) {
                int batch = Math.min(BATCH, count - done);
                if (bits == Short.SIZE && scale.fitsFloats()) {
                    scale.applyToShorts(bytes, values, done, done + batch);
                } else {
                    input.read(bits, codes, 0, batch);
                    scale.apply(codes, batch, values, done);
                }
            }
            return new Channel(Atom.FLOAT, values, null);
        });
    }
}
