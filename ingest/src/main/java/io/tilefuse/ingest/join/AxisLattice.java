package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.space.Domain;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * An axis on which files may have different extents, or run opposite ways. Their cells must lie on one lattice, which is
 * that of the stored array or else of the first file. The axis grows to hold them all, if it is evenly spaced.
 */
final class AxisLattice {
    /** Where a file's cells begin, counted from the first of the reference, once they run the same way. */
    record Fit(long offset, boolean reversed) {}

    private final Axis axis;
    private final Numbers reference;
    private final boolean onMap;

    /** The evenly spaced list that tells the step best, running as the reference does. Absent if the axis cannot grow. */
    private final Optional<Numbers> measure;

    private final Map<Numbers, Optional<Fit>> fits = new LinkedHashMap<>();
    private long first;
    private long last;

    /**
     * @param onMap whether a file may have just a part of the axis
     * @param mayGrow whether that part may reach beyond the reference
     */
    AxisLattice(Axis axis, List<Numbers> others, boolean onMap, boolean mayGrow) {
        this.axis = axis;
        this.reference = axis.numbers().orElseThrow();
        this.onMap = onMap;
        this.last = reference.size() - 1;
        this.measure = mayGrow ? measure(reference, others) : Optional.empty();
    }

    private static Optional<Numbers> measure(Numbers reference, List<Numbers> others) {
        OptionalDouble own = reference.spacing();
        if (reference instanceof RegularNumbers || (own.isEmpty() && reference.size() > 1)) {
            return Optional.of(reference).filter(even -> own.isPresent());
        }
        return Stream.concat(Stream.of(reference), others.stream().distinct())
                .filter(list -> list.spacing().isPresent()
                        && (own.isEmpty() || Math.abs(Math.abs(stepOf(list) / own.getAsDouble()) - 1) < 0.01))
                .max(Comparator.comparingLong(Numbers::size))
                .map(list -> stepOf(list) * own.orElse(stepOf(list)) < 0 ? (Numbers) list.reversed() : list);
    }

    private static double stepOf(Numbers even) {
        return even.spacing().orElseThrow();
    }

    /** Makes room for a file's cells, if they lie on the lattice. */
    Optional<Fit> admit(Numbers own) {
        return fits.computeIfAbsent(own, key -> {
            Optional<Fit> fit = fit(own, false)
                    .or(() -> fit((Numbers) own.reversed(), true))
                    .filter(found -> staysWithinATurn(found, own));
            fit.ifPresent(found -> {
                first = Math.min(first, found.offset);
                last = Math.max(last, found.offset + own.size() - 1);
            });
            return fit;
        });
    }

    /** Longitudes from 0 and from -180 lie on one lattice, but side by side they would show places twice. */
    private boolean staysWithinATurn(Fit fit, Numbers own) {
        long span = Math.max(last, fit.offset + own.size() - 1) - Math.min(first, fit.offset);
        return !axis.isLongitude()
                || span == last - first
                || (span - 0.25) * Math.abs(stepOf(measure.orElseThrow())) <= Axis.TURN;
    }

    private Optional<Fit> fit(Numbers own, boolean reversed) {
        if (own.size() == reference.size() && reference.matches(own) && !(onMap && differInWidth(own))) {
            return Optional.of(new Fit(0, reversed));
        }
        OptionalLong offset = !onMap || differInWidth(own)
                ? OptionalLong.empty()
                : measure.isPresent() ? onEvenLattice(own, measure.get()) : withinReference(own);
        return offset.stream().mapToObj(found -> new Fit(found, reversed)).findFirst();
    }

    /** Of a lone cell, the centre does not tell that. */
    private boolean differInWidth(Numbers own) {
        return own instanceof RegularNumbers theirs
                && reference instanceof RegularNumbers ours
                && Math.abs(Math.abs(theirs.step() / ours.step()) - 1) > Numbers.TOLERANCE;
    }

    /** Rounding makes the step unsure, and so counts for more the further away a file lies. */
    private OptionalLong onEvenLattice(Numbers own, Numbers even) {
        double step = stepOf(even);
        double offset = Math.rint((own.get(0) - reference.get(0)) / step);
        double unsure = even instanceof RegularNumbers ? 0 : rounding(even) / (double) (even.size() - 1);
        boolean fits = (own.size() == 1 || own.spacing().isPresent())
                && Math.abs(offset) < Domain.MOST_COORDINATE
                && Math.abs(offset) * unsure < Math.abs(step) / 2;
        for (long n : new long[] {0, own.size() - 1}) {
            double slack = Math.max(
                    Math.abs(step) * Numbers.TOLERANCE,
                    rounding(own) + rounding(reference) + Math.abs(offset + n) * unsure);
            fits &= Math.abs(own.get(n) - reference.get(0) - (offset + n) * step)
                    <= Math.min(slack, Math.abs(step) / 4);
        }
        return fits ? OptionalLong.of((long) offset) : OptionalLong.empty();
    }

    private static double rounding(Numbers list) {
        double magnitude = Math.max(Math.abs(list.get(0)), Math.abs(list.get(list.size() - 1)));
        return list.wereFloats() ? Math.ulp((float) magnitude) : magnitude * 1e-12;
    }

    private OptionalLong withinReference(Numbers own) {
        return LongStream.rangeClosed(0, reference.size() - own.size())
                .filter(offset -> Math.abs(reference.get(offset) - own.get(0)) <= reference.slack(offset))
                .limit(1)
                .filter(offset -> reference.stride(offset, 1, own.size()).matches(own))
                .findFirst();
    }

    /** How many cells have come before the reference's first. */
    long before() {
        return -first;
    }

    long size() {
        return last - first + 1;
    }

    /** The coordinates of all cells. Listed ones stay as the files have them, and the gaps are filled in evenly. */
    Numbers numbers() {
        if (size() > Coordinates.MOST_LISTED) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "the files lie so far apart that %s would have %,d cells, and a mosaic may have %,d",
                            axis.name(), size(), Coordinates.MOST_LISTED)
                    .advise("Import them into several collections, or onto a coarser grid with --step.");
        }
        if (reference instanceof RegularNumbers even) {
            return even.stride(first, 1, size());
        }
        Map<Numbers, Long> lists = new LinkedHashMap<>(Map.of(reference, 0L));
        fits.forEach((own, fit) -> fit.ifPresent(
                found -> lists.putIfAbsent(found.reversed ? (Numbers) own.reversed() : own, found.offset)));
        Atom type = lists.keySet().stream().allMatch(list -> list.type() == reference.type())
                ? reference.type()
                : Atom.DOUBLE;
        double[] centres = laidOut(lists, list -> list);
        for (int from = 0, to = 1; to < centres.length; to++) {
            if (!Double.isNaN(centres[to])) {
                for (int gap = from + 1; gap < to; gap++) {
                    centres[gap] = centres[from] + (centres[to] - centres[from]) * (gap - from) / (to - from);
                }
                from = to;
            }
        }
        ListedNumbers all = new ListedNumbers(type, centres);
        lists.keySet().removeIf(list -> list.bounds().isEmpty());
        return reference.bounds().isEmpty()
                ? all
                : all.within(
                        new CellBounds<>(edges(all, lists, CellBounds::lower), edges(all, lists, CellBounds::upper)));
    }

    /** Where no file states an edge, it lies as far from its centre as in the middle of the reference. */
    private Numbers edges(
            ListedNumbers centres, Map<Numbers, Long> bounded, Function<CellBounds<Numbers>, Numbers> side) {
        UnaryOperator<Numbers> edgesOf = list -> side.apply(list.bounds().orElseThrow());
        double reach = edgesOf.apply(reference).get(reference.size() / 2) - reference.get(reference.size() / 2);
        double[] edges = laidOut(bounded, edgesOf);
        Arrays.setAll(edges, n -> Double.isNaN(edges[n]) ? centres.get(n) + reach : edges[n]);
        return new ListedNumbers(centres.type(), edges);
    }

    /** For each cell, the number of the first list that has it, or NaN. */
    private double[] laidOut(Map<Numbers, Long> offsets, UnaryOperator<Numbers> part) {
        double[] values = new double[(int) size()];
        Arrays.fill(values, Double.NaN);
        offsets.forEach((list, offset) -> {
            Numbers own = part.apply(list);
            for (int n = 0, at = (int) (offset - first); n < own.size(); n++, at++) {
                values[at] = Double.isNaN(values[at]) ? own.get(n) : values[at];
            }
        });
        return values;
    }
}
