package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.cell.Aggregation;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.CondensedMeaning;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.cell.Condenser;
import io.tilefuse.binder.locate.AxisPartition;
import io.tilefuse.binder.locate.Locator;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.SharedMetadata;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Reduction;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Quantile;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The condensers that are functions, with their clauses: which axes they remove, group and weigh. */
record CondenserFunctions(Binder binder, Expression.Call call) {
    private static final double PER_CENT = 100;

    /**
     * What is condensed.
     *
     * @param weights a scalar, or an array with the same axes
     * @param grouped the one of the axes {@code along} that the partition divides, and whose place its axis takes
     */
    record Subject(
            BoundCells array,
            Optional<BoundCells> weights,
            Set<Integer> along,
            int grouped,
            Optional<AxisPartition> partition) {}

    BoundCells condense(Condenser condenser) {
        return reduce(
                subject(),
                CondensedMeaning.methodOf(condenser),
                (aggregation, cell) -> aggregation.apply(condenser, cell));
    }

    BoundCells median() {
        return quantile(0.5);
    }

    BoundCells percentile() {
        Expression written = call.arguments().get(1);
        double percentage =
                Binder.at(written.position(), () -> binder.evaluation().number(binder.bind(written), "a percentile"));
        if (!(percentage >= 0 && percentage <= PER_CENT)) {
            throw ErrorCode.BAD_OPERAND
                    .error("a percentile must be from 0 to 100, not %s", percentage)
                    .at(written.position());
        }
        return quantile(percentage / PER_CENT);
    }

    private BoundCells quantile(double fraction) {
        if (call.reduction().weights().isPresent()) {
            throw ErrorCode.NOT_SUPPORTED.error("%s cannot be weighted", call.function());
        }
        return reduce(
                subject(),
                CondensedMeaning.methodOfQuantile(fraction),
                (aggregation, cell) -> aggregation.quantile(new Quantile(fraction), cell));
    }

    private Subject subject() {
        Reduction clauses = call.reduction();
        BoundCells written = binder.array(call.arguments().get(0));
        if (!clauses.equals(Reduction.NONE)) {
            written.requireFixedLengths();
        }
        List<BoundCells> both = clauses.weights()
                .map(weights -> Binder.at(weights.position(), () -> weighted(written, weights)))
                .orElse(List.of(written));
        BoundCells array = both.get(0);
        Optional<BoundCells> weights = both.stream().skip(1).findFirst();
        Set<Integer> along = new TreeSet<>();
        for (AxisName name : clauses.along()) {
            if (!along.add(Indexing.axis(array, name))) {
                throw ErrorCode.REPEATED_AXIS
                        .error("the axis %s is named twice", name.text())
                        .at(name.position());
            }
        }
        if (!clauses.zones().isEmpty()) {
            return new Zones(binder, clauses.zones()).divide(array, weights, along);
        }
        Optional<Identifier> unit = clauses.every().or(clauses::by);
        if (unit.isEmpty()) {
            if (along.isEmpty()) {
                IntStream.range(0, array.dimension()).forEach(along::add);
            }
            return new Subject(array, weights, along, -1, Optional.empty());
        }
        int time = timeAxis(array, along);
        along.add(time);
        DatePart part = Selections.datePart(unit.get());
        Axis axis = array.axes().get(time).meaning();
        AxisPartition partition = Binder.at(
                unit.get().position(),
                () -> clauses.every().isPresent() ? AxisPartition.every(1, part, axis) : AxisPartition.by(part, axis));
        return new Subject(array, weights, along, time, Optional.of(partition));
    }

    private List<BoundCells> weighted(BoundCells array, Expression written) {
        BoundCells weights = written instanceof Expression.Name word
                        && word.name().equalsIgnoreCase("area")
                        && !binder.knows(word.name())
                ? MapAxes.areas(array)
                : binder.cells(written);
        CellFunctions.atom("weighted by", weights.cell());
        AxisPairing pairing = new AxisPairing(binder, "weighted by");
        List<BoundCells> both = pairing.aligned(List.of(array, weights));
        pairing.axes(both); // refuses extents that differ
        return both;
    }

    /** The first of some axes that has dates. With none given, any will do. */
    static int timeAxis(BoundCells array, Set<Integer> among) {
        return IntStream.range(0, array.dimension())
                .filter(n -> (among.isEmpty() || among.contains(n))
                        && array.axes().get(n).meaning().times().isPresent())
                .findFirst()
                .orElseThrow(() -> ErrorCode.NO_COORDINATES
                        .error("an axis with dates is needed %s", among.isEmpty() ? "here" : "among those after along")
                        .advise(array.axes().stream()
                                .map(axis -> axis.coordinates().isPresent()
                                        ? new Locator(axis.meaning()).contents()
                                        : "The axis " + (axis.name().isEmpty() ? axis : axis.name())
                                                + " has no coordinates.")
                                .collect(Collectors.joining(" "))));
    }

    private BoundCells reduce(Subject subject, String method, BiFunction<Aggregation, Cell, Cell> condenser) {
        BoundCells array = subject.array();
        List<Integer> kept = IntStream.range(0, array.dimension())
                .filter(n -> n == subject.grouped() || !subject.along().contains(n))
                .boxed()
                .toList();
        List<Integer> condensed = subject.along().stream()
                .sorted(Comparator.comparing(n -> n != subject.grouped()))
                .toList();
        // A lone group is the whole axis.
        Optional<Groups> groups = subject.partition().map(AxisPartition::groups).filter(each -> each.count() > 1);
        CondensedMeaning meaning = CondensedMeaning.of(
                method,
                condensed.stream().map(array.axes()::get).toList(),
                subject.partition().map(AxisPartition::axis));
        BoundCells result =
                BoundCells.tabulate(kept.stream().map(n -> axis(subject, n)).toList(), place -> {
                    List<Index> over = Index.over(Index.space(array.indices()).select(condensed));
                    List<Index> offsets = IntStream.range(0, array.dimension())
                            .mapToObj(n ->
                                    condensed.contains(n) ? over.get(condensed.indexOf(n)) : place.get(kept.indexOf(n)))
                            .toList();
                    CondensedPoints points = groups.isEmpty()
                            ? CondensedPoints.all(over)
                            : new CondensedPoints(over, groups, place.get(kept.indexOf(subject.grouped())));
                    Aggregation aggregation = new Aggregation(
                            points, Constant.TRUE, kept.isEmpty() && !binder.insideMarray(), call.position());
                    Cell cell = array.at(offsets);
                    Optional<Cell> weight = subject.weights().map(weights -> weights.at(offsets));
                    Cell one = condenser.apply(
                            weight.map(aggregation::weighted).orElse(aggregation),
                            cell.derivedFrom(weight.stream().toList()));
                    return meaning.describe(cell, kept.isEmpty() ? one : one.withNulls(cell.nulls()));
                });
        if (result.names().stream()
                .anyMatch(name -> !name.isEmpty() && Collections.frequency(result.names(), name) > 1)) {
            throw ErrorCode.REPEATED_AXIS.error(
                    "the result would have two axes of one name: %s", String.join(", ", result.names()));
        }
        return groups.isPresent() ? result.blocking() : result;
    }

    /** What is left of an array pairs with it by name, even if it has no coordinates. */
    private static Span axis(Subject subject, int n) {
        Span own = subject.array().axes().get(n);
        Span axis = subject.partition()
                .filter(partition -> n == subject.grouped())
                .map(partition ->
                        Span.of(Constant.index(0), partition.groups().count()).meaning(partition.axis()))
                .orElse(own);
        return axis.in(own.frame()
                .or(() -> Optional.of(SharedMetadata.EMPTY)
                        .filter(frame -> !own.name().isEmpty())));
    }
}
