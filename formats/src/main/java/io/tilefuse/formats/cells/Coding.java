package io.tilefuse.formats.cells;

import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.type.Atom;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file codes the cells of one band. NaN is always missing. A complex cell is judged by its real part.
 *
 * @param marks the {@linkplain Atom bits} of the stored numbers that stand for a missing cell
 * @param least the least valid stored number
 * @param greatest the greatest valid stored number
 */
public record Coding(List<Long> marks, double least, double greatest, Optional<Packing> packing) {
    public static final Coding NONE =
            new Coding(List.of(), Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Optional.empty());

    /** With one more mark, unless no stored number can be it. A {@code float} mark is rounded, as the cells were. */
    public Coding marking(Atom type, double nodata) {
        long bits = type.fromDouble(nodata);
        boolean possible = type.isFloating()
                ? !Double.isNaN(nodata) && Double.isFinite(nodata) == Double.isFinite(type.toDouble(bits))
                : type.toDouble(bits) == nodata;
        return possible ? markingBits(bits) : this;
    }

    public Coding markingBits(long bits) {
        return new Coding(
                Stream.concat(marks.stream(), Stream.of(bits)).distinct().toList(), least, greatest, packing);
    }

    public Coding within(double from, double to) {
        return new Coding(marks, from, to, packing);
    }

    public Coding packed(Packing how) {
        return new Coding(marks, least, greatest, Optional.of(how));
    }

    Coding withoutPacking() {
        return new Coding(marks, least, greatest, Optional.empty());
    }

    boolean canMask(Atom type) {
        return type.isFloating() || !marks.isEmpty() || hasRange();
    }

    private boolean hasRange() {
        return least > Double.NEGATIVE_INFINITY || greatest < Double.POSITIVE_INFINITY;
    }

    /** The mask of the cells that are present, or null if all are. */
    byte @Nullable [] presence(Channel stored) {
        byte[] present = stored.present() == null ? null : stored.present().clone();
        if (!canMask(stored.type())) {
            return present;
        }
        int cells = stored.length();
        Atom type = stored.type();
        long[] bits = marks.stream().mapToLong(Long::longValue).toArray();
        double[] numbers = Arrays.stream(bits).mapToDouble(type::toDouble).toArray();
        for (int cell = firstSuspect(stored, numbers); cell < cells; cell++) {
            long value = stored.get(cell);
            double number = type.toDouble(value);
            boolean valid = number >= least && number <= greatest;
            for (int n = 0; n < bits.length; n++) {
                valid &= type.isFloating() ? number != numbers[n] : value != bits[n];
            }
            if (!valid) {
                if (present == null) {
                    present = new byte[cells];
                    Arrays.fill(present, (byte) 1);
                }
                present[cell] = 0;
            }
        }
        return present;
    }

    /** Most large files hold floats with few holes, and this loop passes over those several times faster. */
    private int firstSuspect(Channel stored, double[] numbers) {
        int cell = 0;
        if (stored.values() instanceof float[] values && numbers.length < 2 && !hasRange()) {
            float mark = numbers.length == 0 ? Float.NaN : (float) numbers[0];
            while (cell < values.length && values[cell] != mark && !Float.isNaN(values[cell])) {
                cell++;
            }
        }
        return cell;
    }
}
