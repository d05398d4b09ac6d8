package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.compression.BitReader;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.grib.section.Octets;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;
import org.jspecify.annotations.Nullable;

/**
 * Codes in groups, as NCEP publishes them: templates 5.2 and 5.3. Each group has a reference, a width and a length, and
 * its codes are distances from that reference. Three lists with those come first, and then all groups.
 *
 * <p>With spatial differencing the sums are the first or second differences of the field's codes, less the least of them.
 * A field may mark its missing values by the greatest distance or the two greatest, which the differences pass over.
 */
final class ComplexPacking implements ValuePacking {
    private final LinearScale scale;
    private final int referenceBits;

    /** How many distances stand for a missing value: 0, 1 or 2. */
    private final int marks;

    private final long groups;
    private final int leastWidth;
    private final int widthBits;
    private final long leastLength;
    private final int lengthStep;
    private final long lastLength;
    private final int lengthBits;
    private final int order;
    private final int startBits;

    ComplexPacking(LinearScale scale, Octets section, boolean differenced) {
        this.scale = scale;
        referenceBits = section.at(20);
        marks = section.at(23);
        groups = section.unsigned(32, 4);
        leastWidth = section.at(36);
        widthBits = section.at(37);
        leastLength = section.unsigned(38, 4);
        lengthStep = section.at(42);
        lastLength = section.unsigned(43, 4);
        lengthBits = section.at(47);
        order = differenced ? section.at(48) : 0;
        startBits = differenced ? section.at(49) * Byte.SIZE : 0;
    }

    @Override
    public boolean marksHoles() {
        return marks > 0;
    }

    @Override
    public Channel unpack(Bytes data, int count) {
        if (groups == 0) {
            return scale.constant(count);
        }
        if (groups > count + 1L
                || marks > 2
                || order > 2
                || Math.max(startBits, Math.max(widthBits, lengthBits)) > Integer.SIZE) {
            throw GribErrors.damaged("the groups of a field are impossible");
        }
        return DataSections.read(data, bytes -> unpack(new BitReader(bytes, 0, (int) data.size()), count));
    }

    private Channel unpack(BitReader input, int count) {
        int[] starts = new int[order];
        input.read(startBits, starts, 0, order);
        int least = order == 0 || startBits == 0 ? 0 : readSigned(input);
        int[] references = readList(input, referenceBits);
        int[] widths = readList(input, widthBits);
        int[] lengths = readList(input, lengthBits);

        int[] codes = new int[count];
        byte[] present = null;
        int at = 0;
        for (int group = 0; group < groups; group++) {
            long width = leastWidth + Integer.toUnsignedLong(widths[group]);
            long length = group == groups - 1
                    ? lastLength
                    : leastLength + Integer.toUnsignedLong(lengths[group]) * lengthStep;
            if (width > Integer.SIZE || length > count - at) {
                throw GribErrors.damaged("a group of values is too wide or too long");
            }
            int end = at + (int) length;
            input.read((int) width, codes, at, end);
            // A group without distances is missing as a whole if its reference has the mark.
            long firstMark = (1L << (width == 0 ? referenceBits : width)) - marks;
            for (int reference = references[group]; at < end; at++) {
                if (marks > 0 && Integer.toUnsignedLong(width == 0 ? reference : codes[at]) >= firstMark) {
                    present = Holes.punch(present, count, at);
                }
                codes[at] += reference;
            }
        }
        if (at != count) {
            throw GribErrors.damaged("the groups of a field hold %d of its %d values".formatted(at, count));
        }
        return new Channel(Atom.FLOAT, valuesOf(codes, present, starts, least), present);
    }

    private int readSigned(BitReader input) {
        boolean negative = input.read(1) == 1;
        int size = (int) input.read(startBits - 1);
        return negative ? -size : size;
    }

    private int[] readList(BitReader input, int bits) {
        int[] list = new int[(int) groups];
        input.read(bits, list, 0, list.length);
        input.skipToByte();
        return list;
    }

    /** Sums up the differences, if they are such. The first codes are given apart, and their places hold nothing. */
    private float[] valuesOf(int[] sums, byte @Nullable [] present, int[] starts, int least) {
        float[] values = new float[sums.length];
        int started = 0;
        int code = 0;
        int slope = 0;
        for (int n = 0; n < sums.length; n++) {
            if (present != null && present[n] == 0) {
                continue;
            }
            if (started < order) {
                slope = starts[started] - code;
                code = starts[started++];
            } else {
                slope = sums[n] + least + (order == 2 ? slope : 0);
                code = slope + (order == 0 ? 0 : code);
            }
            values[n] = scale.valueOf(code);
        }
        return values;
    }
}
