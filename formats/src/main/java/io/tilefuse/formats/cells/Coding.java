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

        /** What is left of this on a number's side of a gap. */
        Span without(Span gap, double number) {
            if (!(gap.from <= gap.to)) {
                return this;
            }
            return number < gap.from
                    ? new Span(from, Math.min(to, Math.nextDown(gap.from)))
                    : new Span(Math.max(from, Math.nextUp(gap.to)), to);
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
        Span safe = Span.EMPTY;
        for (int cell = 0; cell < cells; cell = CellSearch.firstOutside(stored, cell, safe)) {
            long value = stored.get(cell);
            if (isValid(type, value)) {
                safe = safe.has(type.toDouble(value)) ? safe : validAround(type, type.toDouble(value));
                cell++;
                continue;
            }
            if (present == null) {
                present = new byte[cells];
                Arrays.fill(present, (byte) 1);
            }
            int end = CellSearch.endOfRun(stored, cell);
            Arrays.fill(present, cell, end, (byte) 0);
            cell = end;
        }
        return present;
    }

    private boolean isValid(Atom type, long value) {
        double number = type.toDouble(value);
        boolean valid = number >= least && number <= greatest && !blur.has(number);
        for (int n = 0; n < marks.size(); n++) {
            valid &= type.isFloating() ? number != type.toDouble(marks.get(n)) : value != marks.get(n);
        }
        return valid;
    }

    /** The numbers around a valid one, up to the nearest that are not. Most cells need no more than a look at this. */
    private Span validAround(Atom type, double number) {
        Span span = new Span(least, greatest).without(blur, number);
        for (long bits : marks) {
            span = span.without(new Span(type.toDouble(bits), type.toDouble(bits)), number);
        }
        return span;
    }
}
