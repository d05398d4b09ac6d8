package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.MeshFlow;
import io.tilefuse.binder.value.SharedMetadata;
import io.tilefuse.binder.value.Span;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.MeshLines;
import io.tilefuse.model.axes.NamedPeriods;
import io.tilefuse.model.axes.Times;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.LongStream;

/**
 * Lines up the operands of one operation, so that they have the same axes in the same order. Arrays with coordinates
 * pair by the names of their axes, and each is repeated along those that it lacks. All others pair by position.
 */
record AxisPairing(Binder binder, String operation) {
    /** What an axis may stand for, whatever its name. */
    private static final List<Predicate<Axis>> KINDS = List.of(
            axis -> axis.role() == Axis.Role.X,
            axis -> axis.role() == Axis.Role.Y,
            axis -> axis.times().isPresent());

    private static final String REGRID =
            "To put b on the grid of a, write regrid(b, like(a)), with bilinear or conservative after it for a field.";

    /** Each array over the axes of the result, in the operands' order. Scalars stay as they are. */
    List<BoundCells> aligned(List<BoundCells> written) {
        List<BoundCells> operands = new ArrayList<>();
        for (BoundCells array : written) {
            operands.add(operands.stream()
                    .reduce(MeshFlow.among(array, written), (renamed, earlier) -> namedLike(earlier, renamed)));
        }
        List<BoundCells> named = pairedByName(operands);
        if (named.size() < 2) {
            return operands;
        }
        Map<String, Span> union = new LinkedHashMap<>();
        for (BoundCells array : named) {
            array.axes().forEach(axis -> union.merge(axis.name(), axis, this::shared));
        }
        List<Span> axes = MeshFlow.combined(List.copyOf(union.values()));
        List<String> names = List.copyOf(union.keySet());
        return operands.stream()
                .map(operand -> named.contains(operand)
                        ? BoundCells.tabulate(
                                axes,
                                indices -> operand.at(operand.axes().stream()
                                        .map(axis -> indices.get(names.indexOf(axis.name())))
                                        .toList()))
                        : operand)
                .toList();
    }

    /** An array whose x, y and time have the names that another gives them, so that lat pairs with latitude. */
    static BoundCells namedLike(BoundCells model, BoundCells array) {
        if (!model.hasDistinctNames() || !array.hasDistinctNames()) {
            return array;
        }
        List<Span> axes = new ArrayList<>(MeshFlow.like(model.axes(), array.axes()));
        for (Predicate<Axis> kind : KINDS) {
            List<Span> ours = unpaired(array, model, kind);
            List<Span> theirs = unpaired(model, array, kind);
            if (ours.size() == 1 && theirs.size() == 1) {
                int n = array.names().indexOf(ours.get(0).name());
                axes.set(
                        n,
                        axes.get(n)
                                .meaning(axes.get(n)
                                        .meaning()
                                        .renamed(theirs.get(0).name())));
            }
        }
        return new BoundCells(List.copyOf(axes), array.indices(), array.cell());
    }

    private static List<Span> unpaired(BoundCells array, BoundCells other, Predicate<Axis> kind) {
        return array.axes().stream()
                .filter(axis -> axis.coordinates().isPresent()
                        && kind.test(axis.meaning())
                        && !other.names().contains(axis.name()))
                .toList();
    }

    /** Those with coordinates, and with them any whose names still count and that has an axis of the leading array. */
    private static List<BoundCells> pairedByName(List<BoundCells> operands) {
        List<BoundCells> candidates =
                operands.stream().filter(BoundCells::hasDistinctNames).toList();
        if (candidates.size() < 2 || candidates.stream().noneMatch(BoundCells::pairsByName)) {
            return List.of();
        }
        BoundCells leader = Collections.max(
                candidates, Comparator.comparing(BoundCells::hasCoordinates).thenComparingInt(BoundCells::dimension));
        return candidates.stream()
                .filter(array -> array.equals(leader)
                        || array.hasCoordinates()
                        || (array.pairsByName() && !Collections.disjoint(array.names(), leader.names())))
                .toList();
    }

    /** The axis that two arrays have under one name. */
    Span shared(Span a, Span b) {
        Optional<Span> shifted = MeshFlow.ofShifted(a, b);
        if (shifted.isPresent()) {
            return shifted.get();
        }
        if (a.coordinates().isPresent() && b.coordinates().isPresent()) {
            try {
                requireEqual(a.meaning(), b.meaning());
                requireSameFrame(a, b);
            } catch (RasqlException unequal) {
                throw a.meaning().role() == Axis.Role.OTHER ? unequal : unequal.adviseFirst(REGRID);
            }
        } else if (!binder.indexing().areEqual(a.count(), b.count())) {
            throw ErrorCode.UNEQUAL_EXTENTS
                    .error("the arrays of %s must have the same extent along %s", operation, a.name())
                    .advise("One has %s and another %s. Trim one.".formatted(a, b));
        }
        return richer(a, b);
    }

    private void requireEqual(Axis one, Axis other) {
        String name = one.name();
        Coordinates a = one.coordinates().orElseThrow();
        Coordinates b = other.coordinates().orElseThrow();
        if (a.matches(b) || (a.size() == b.size() && NamedPeriods.areSame(one, other))) {
            return;
        }
        if (a instanceof MeshLines || b instanceof MeshLines) {
            requireOwnCoordinates(one, other);
            return;
        }
        if (a instanceof Times ours
                && b instanceof Times theirs
                && ours.withoutBounds().matches(theirs)) {
            long n = ours.firstOtherPeriod(theirs).orElseThrow();
            throw ErrorCode.UNEQUAL_COORDINATES
                    .error("the arrays of %s have steps for different periods along %s", operation, name)
                    .advise(
                            "The step at %s is %s in one and %s in another. Take the means of both over the same periods with every, or pair them by position with without_coordinates."
                                    .formatted(ours.spell(n), ours.spellBounds(n), theirs.spellBounds(n)));
        }
        Optional<NamedPeriods> ourPeriods = NamedPeriods.of(one);
        Optional<NamedPeriods> theirPeriods = NamedPeriods.of(other);
        boolean arePeriods = ourPeriods.isPresent() && theirPeriods.isPresent();
        String difference = LongStream.range(0, a.describe().equals(b.describe()) ? a.size() : 0)
                .filter(n -> !a.spell(n).equals(b.spell(n)))
                .mapToObj(n -> " They first differ at %s and %s.".formatted(a.spell(n), b.spell(n)))
                .findFirst()
                .orElse("");
        if (arePeriods && !ourPeriods.get().toString().equals(theirPeriods.get().toString())) {
            difference += " They stand for %s, and for %s.".formatted(ourPeriods.get(), theirPeriods.get());
        }
        String mend = a.matches(b.reversed()) ? "Turn one round with flip" : "Select the same in both with sel";
        if (a instanceof Times && a.size() != b.size()) {
            mend += ", spread the means of periods over the dates with expand";
        }
        if (!arePeriods && a instanceof Times ours && b instanceof Times theirs && !ours.sharesCalendar(theirs)) {
            mend += ", give both one calendar with convert_calendar";
        }
        throw ErrorCode.UNEQUAL_COORDINATES
                .error("the arrays of %s have different coordinates along %s", operation, name)
                .advise("One has %s and another %s.%s %s, or pair them by position with without_coordinates."
                        .formatted(described(a, b), described(b, a), difference, mend));
    }

    /** An axis of a curvilinear grid also pairs with one that has only its own coordinates, as a mask or a zonal mean may. */
    private void requireOwnCoordinates(Axis one, Axis other) {
        Optional<Coordinates> theirs = other.withoutMesh().coordinates();
        if (one.meshLines().isPresent() == other.meshLines().isPresent()
                || one.withoutMesh()
                        .coordinates()
                        .filter(ours -> theirs.filter(ours::matches).isPresent())
                        .isEmpty()) {
            throw ErrorCode.UNEQUAL_COORDINATES
                    .error("the arrays of %s have their cells in different places along %s", operation, one.name())
                    .advise("One has %s and another %s. To pair them by position all the same, use without_coordinates."
                            .formatted(
                                    one.coordinates().orElseThrow().describe(),
                                    other.coordinates().orElseThrow().describe()));
        }
    }

    private static String described(Coordinates one, Coordinates other) {
        return one instanceof Times a && other instanceof Times b && !a.sharesCalendar(b)
                ? one.describe() + " in the " + a.calendar() + " calendar"
                : one.describe();
    }

    private void requireSameFrame(Span a, Span b) {
        SharedMetadata one = a.frame().orElse(SharedMetadata.EMPTY);
        SharedMetadata other = b.frame().orElse(SharedMetadata.EMPTY);
        if (a.meaning().role() == Axis.Role.OTHER) {
            return;
        }
        if (!one.rotation().equals(other.rotation())) {
            throw ErrorCode.UNEQUAL_COORDINATES
                    .error("the arrays of %s lie on differently rotated grids", operation)
                    .advise("To pair them by position all the same, use without_coordinates.");
        }
        if (one.crs().isPresent()
                && other.crs().isPresent()
                && !one.crs().equals(other.crs())
                && !ReferenceSystems.same(one.crs().get(), other.crs().get())) {
            throw ErrorCode.UNEQUAL_COORDINATES
                    .error("the arrays of %s are in different reference systems", operation)
                    .advise(
                            "One is in %s and another in %s. To pair them by position all the same, use without_coordinates."
                                    .formatted(
                                            ReferenceSystems.describe(one.crs().get()),
                                            ReferenceSystems.describe(
                                                    other.crs().get())));
        }
    }

    /** The axes of the first array, once all are seen to have its extents. Where it has no coordinates, others' serve. */
    List<Span> axes(List<BoundCells> aligned) {
        List<BoundCells> arrays =
                aligned.stream().filter(operand -> !operand.isScalar()).toList();
        if (arrays.isEmpty()) {
            return List.of();
        }
        BoundCells first = arrays.get(0);
        List<Span> axes = new ArrayList<>(first.axes());
        for (BoundCells other : arrays.subList(1, arrays.size())) {
            requireSameExtents(first, other);
            for (int n = 0; n < axes.size(); n++) {
                axes.set(n, richer(axes.get(n), other.axes().get(n)));
            }
        }
        return axes;
    }

    /** The first axis, with what only the second knows. */
    private static Span richer(Span a, Span b) {
        if ((a.coordinates().isEmpty() && b.coordinates().isPresent())
                || (a.frame().isEmpty() && b.frame().isPresent())) {
            return a.meaning(b.meaning()).in(b.frame());
        }
        Optional<MeshLines> lines = b.meaning().meshLines();
        if (lines.isPresent() && a.name().equals(b.name())) {
            return a.meaning(a.meaning()
                    .meshLines()
                    .map(ours -> a.meaning().with(ours.sharedWith(lines.get())))
                    .orElse(b.meaning()));
        }
        boolean gainsCrs = a.frame().flatMap(SharedMetadata::crs).isEmpty()
                && b.frame().flatMap(SharedMetadata::crs).isPresent();
        Span placed = gainsCrs ? a.in(b.frame()) : a;
        return b.coordinates()
                .filter(theirs -> theirs.bounds().isPresent()
                        && a.coordinates()
                                .filter(ours -> ours.bounds().isEmpty() && ours.matches(theirs))
                                .isPresent())
                .map(bounded -> placed.meaning(a.meaning().with(bounded)))
                .orElse(placed);
    }

    private void requireSameExtents(BoundCells first, BoundCells other) {
        boolean sameDimension = other.dimension() == first.dimension();
        for (int axis = 0; axis < first.dimension(); axis++) {
            if (!sameDimension
                    || !binder.indexing()
                            .areEqual(
                                    first.axes().get(axis).count(),
                                    other.axes().get(axis).count())) {
                throw ErrorCode.UNEQUAL_EXTENTS
                        .error("the arrays of %s must have the same extents", operation)
                        .advise("One is %s and another %s. %s"
                                .formatted(
                                        first.shape(),
                                        other.shape(),
                                        sameDimension
                                                ? "Trim or extend one along axis " + axis + "."
                                                : "Slice the one that has more axes."));
            }
        }
    }
}
