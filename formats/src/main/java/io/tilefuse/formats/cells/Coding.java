package io.tilefuse.formats.cells;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file codes the cells of one band. NaN is always missing. A complex cell is judged by its real part.
 *
 * @param marks the {@linkplain Atom bits} of the stored numbers that stand for a missing cell
 * @param blur more real numbers that do, because a mark lost digits on its way
 * @param least the least valid stored number
 * @param greatest the greatest valid stored number
 */
public record Coding(List<Long> marks, Span blur, double least, double greatest, Optional<Packing> packing) {
    /** The numbers from one to another, with both. */
    public record Span(double from, double to) {
        static final Span EMPTY = new Span(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

        boolean has(double number) {
            return number >= from && number <= to;
        }
    }

    /** GDAL takes two reals for equal if they differ by less than this share of their sum. */
    private static final double TOLERANCE = 0x1p-22;

    public static final Coding NONE =
            new Coding(List.of(), Span.EMPTY, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, Optional.empty());

    /** With one more mark, unless no stored number can be it. A {@code float} mark is rounded, as the cells were. */
    public Coding marking(Atom type, double nodata) {
        long bits = type.fromDouble(nodata);
        boolean possible = type.isFloating()
                ? !Double.isNaN(nodata) && Double.isFinite(nodata) == Double.isFinite(type.toDouble(bits))
                : type.toDouble(bits) == nodata;
        return possible ? markingBits(bits) : this;
    }

    /**
     * With a mark that stands for the reals around it too, as in GDAL. The extremes of a type are spelled with any number
     * of digits, from {@code -3.4e38} on, and stand for every number that would overflow if added to them.
     */
    public Coding markingAround(Atom type, double nodata) {
        if (!type.isFloating() || !Double.isFinite(nodata)) {
            return marking(type, nodata);
        }
        double largest = largest(type);
        double size = type.toDouble(type.fromDouble(Math.min(Math.abs(nodata), largest)));
        double from = size * ((1 - TOLERANCE) / (1 + TOLERANCE));
        double to = size * ((1 + TOLERANCE) / (1 - TOLERANCE));
        if (isExtreme(type, nodata)) {
            from = largest - size + (type == Atom.FLOAT ? Math.ulp(Float.MAX_VALUE) : Math.ulp(largest)) / 2;
            to = Math.abs(nodata) > largest ? Double.POSITIVE_INFINITY : largest;
        }
        Span around = nodata < 0 ? new Span(-to, -from) : new Span(from, to);
        return new Coding(marks, around, least, greatest, packing).marking(type, nodata);
    }

    /** Whether a mark lies at an end of a floating type's range, or beyond it. */
    public static boolean isExtreme(Atom type, double nodata) {
        return type.isFloating() && Math.abs(nodata) > largest(type) / 2;
    }

    private static double largest(Atom floating) {
        return floating == Atom.FLOAT ? Float.MAX_VALUE : Double.MAX_VALUE;
    }

    public Coding markingBits(long bits) {
        return new Coding(
                Stream.concat(marks.stream(), Stream.of(bits)).distinct().toList(), blur, least, greatest, packing);
    }

    public Coding within(double from, double to) {
        return new Coding(marks, blur, from, to, packing);
    }

    public Coding packed(Packing how) {
        return new Coding(marks, blur, least, greatest, Optional.of(how));
    }

    Coding withoutPacking() {
        return new Coding(marks, blur, least, greatest, Optional.empty());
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
        for (int cell = firstSuspect(stored, bits, numbers); cell < cells; cell++) {
            long value = stored.get(cell);
            double number = type.toDouble(value);
            boolean valid = number >= least && number <= greatest && !blur.has(number);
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

    /** Most large files have few holes, and these loops pass over the cells before the first several times faster. */
    private int firstSuspect(Channel stored, long[] bits, double[] numbers) {
        int cell = 0;
        if (bits.length > 2 || hasRange()) {
            return cell;
        }
        double one = bits.length == 0 ? Double.NaN : numbers[0];
        double other = bits.length == 0 ? Double.NaN : numbers[bits.length - 1];
        if (stored.values() instanceof float[] values) {
            while (cell < values.length && isPlain(values[cell], one, other)) {
                cell++;
            }
        } else if (stored.values() instanceof double[] values) {
            while (cell < values.length && isPlain(values[cell], one, other)) {
                cell++;
            }
        } else if (stored.values() instanceof short[] values && bits.length == 1) {
            while (cell < values.length && values[cell] != (short) bits[0]) {
                cell++;
            }
        }
        return cell;
    }

    private boolean isPlain(double number, double one, double other) {
        return number != one && number != other && (number < blur.from || number > blur.to);
    }
}
