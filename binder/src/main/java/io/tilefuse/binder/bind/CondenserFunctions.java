package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.along.GapFilling;
import io.tilefuse.binder.along.Neighbourhoods;
import io.tilefuse.binder.along.Shifts;
import io.tilefuse.binder.cell.Aggregation;
import io.tilefuse.binder.cell.CondensedMeaning;
import io.tilefuse.binder.cell.Condenser;
import io.tilefuse.binder.cell.LongestRun;
import io.tilefuse.binder.cell.PairStatistic;
import io.tilefuse.binder.cell.Pick;
import io.tilefuse.binder.cell.Quorum;
import io.tilefuse.binder.locate.DateGroups;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Quantile;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.DoubleStream;

/** The functions that work along axes: the condensers, and those that move or fill cells. */
final class CondenserFunctions {
    private static final int MOST_PERCENTILES = 256;
    private static final double PER_CENT = 100;

    private final Binder binder;
    private final Expression.Call call;
    private final CondenserClauses clauses;

    CondenserFunctions(Binder binder, Expression.Call call) {
        this.binder = binder;
        this.call = call;
        this.clauses = new CondenserClauses(binder, call);
    }

    BoundCells condense(Condenser condenser) {
        return reduce(
                clauses.subject(1, false),
                CondensedMeaning.methodOf(condenser),
                (aggregation, cells) -> aggregation.apply(condenser, cells.get(0)));
    }

    BoundCells median() {
        return quantile(unweighted(1, true), 0.5);
    }

    BoundCells percentile() {
        Expression written = call.arguments().get(1);
        if (!(written instanceof Expression.Brackets several)) {
            double percentage = clauses.percentage(written, "a percentile");
            return quantile(unweighted(1, true), percentage / PER_CENT);
        }
        double[] percentages = several.items().stream()
                .mapToDouble(item -> clauses.percentage(item, "a percentile"))
                .toArray();
        if (percentages.length > MOST_PERCENTILES) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("at most %d percentiles can be found at once", MOST_PERCENTILES)
                    .at(written.position());
        }
        if (DoubleStream.of(percentages).distinct().count() < percentages.length) {
            throw ErrorCode.BAD_OPERAND.error("a percentile is named twice").at(written.position());
        }
        CondenserClauses.Subject subject = unweighted(1, true);
        return stacked(
                new Axis(
                        "percentile",
                        Axis.Role.OTHER,
                        "percent",
                        Optional.of(new ListedNumbers(Atom.DOUBLE, percentages)),
                        Map.of()),
                DoubleStream.of(percentages)
                        .mapToObj(percentage -> quantile(subject, percentage / PER_CENT, CondensedMeaning.PICK))
                        .toList());
    }

    private BoundCells quantile(CondenserClauses.Subject subject, double fraction) {
        return quantile(subject, fraction, CondensedMeaning.methodOfQuantile(fraction));
    }

    private BoundCells quantile(CondenserClauses.Subject subject, double fraction, String method) {
        return reduce(
                subject, method, (aggregation, cells) -> aggregation.quantile(new Quantile(fraction), cells.get(0)));
    }

    /** Arrays with the same axes, along a new one. It is the first, or follows dates that are, as CDO needs them to be. */
    private static BoundCells stacked(Axis axis, List<BoundCells> layers) {
        List<Span> axes = new ArrayList<>(layers.get(0).axes());
        int position = !axes.isEmpty() && DateGroups.standsForDates(axes.get(0).meaning()) ? 1 : 0;
        axes.add(
                position,
                Span.of(Constant.index(0), layers.size())
                        .meaning(axis)
                        .in(Optional.of(layers.get(0).frame())));
        return distinctlyNamed(BoundCells.tabulate(axes, place -> {
            List<Index> rest = new ArrayList<>(place);
            Index layer = rest.remove(position);
            Cell cell = layers.get(0).at(rest);
            for (int n = 1; n < layers.size(); n++) {
                Expr isHere = Exprs.within(Domain.of(List.of(new Interval(n, n))), List.of(layer));
                cell = layers.get(n).at(rest).when(isHere, cell);
            }
            return cell;
        }));
    }

    BoundCells mode() {
        return reduce(unweighted(1, true), "mode", (aggregation, cells) -> aggregation.mode(cells.get(0)));
    }

    BoundCells pick(Pick pick) {
        return reduce(
                unweighted(1, false),
                CondensedMeaning.PICK,
                (aggregation, cells) -> pick.of(aggregation, cells.get(0)));
    }

    BoundCells pickBy(Pick pick) {
        return reduce(
                unweighted(2, false),
                CondensedMeaning.PICK,
                (aggregation, cells) -> pick.by(aggregation, cells.get(0), cells.get(1)));
    }

    /** A slope of 0 is a result like any other, even if 0 marks the operand's null cells. */
    BoundCells pairs(PairStatistic statistic) {
        BoundCells result = reduce(
                clauses.subject(2, false),
                statistic == PairStatistic.REGR_INTERCEPT ? CondensedMeaning.PICK : CondensedMeaning.OTHER,
                (aggregation, cells) -> statistic.of(aggregation, cells.get(0), cells.get(1)));
        return result.with(result.cell().withNulls(NullSet.NONE));
    }

    BoundCells longestRun() {
        return reduce(unweighted(1, false), CondensedMeaning.OTHER, (aggregation, cells) -> {
            if (aggregation.points().over().size() > 1
                    || !call.reduction().zones().isEmpty()) {
                throw ErrorCode.BAD_OPERAND
                        .error("a run goes along one axis")
                        .advise("Name it, as in longest_run(p < 1 along time).");
            }
            return LongestRun.of(aggregation, cells.get(0));
        });
    }

    /** @param direction 1 for the cells that come later, and -1 for earlier ones */
    BoundCells shift(int direction) {
        BoundCells array = binder.array(call.arguments().get(0));
        long steps = call.arguments().size() > 1
                ? binder.indexing().known(call.arguments().get(1))
                : 1;
        return Shifts.ahead(array, clauses.onlyAxis(array), direction * steps);
    }

    BoundCells interpolate() {
        BoundCells array = binder.array(call.arguments().get(0));
        return new GapFilling(array, clauses.onlyAxis(array), call.position()).filled();
    }

    private CondenserClauses.Subject unweighted(int operands, boolean ranks) {
        if (call.reduction().weights().isPresent()) {
            throw ErrorCode.NOT_SUPPORTED.error("%s cannot be weighted", call.function());
        }
        if (Zones.areWeighted(call.reduction())) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("%s cannot be weighted, so it takes no fraction of a cell", call.function())
                    .advise("Write touched, for every cell of which the zone has a part.");
        }
        return clauses.subject(operands, ranks);
    }

    private BoundCells reduce(
            CondenserClauses.Subject subject, String method, BiFunction<Aggregation, List<Cell>, Cell> condenser) {
        Neighbourhoods neighbourhoods = subject.neighbourhoods();
        CondensedMeaning meaning = neighbourhoods.meaning(method);
        Optional<Function<Neighbourhoods.Neighbourhood, Quorum>> quorum = clauses.quorum();
        BoundCells result = distinctlyNamed(BoundCells.tabulate(neighbourhoods.axes(), place -> {
            Neighbourhoods.Neighbourhood around = neighbourhoods.at(place);
            List<Cell> cells =
                    new ArrayList<>(subject.operands().stream().map(around::of).toList());
            Cell first = cells.get(0);
            Aggregation aggregation = new Aggregation(
                    around.points(), Constant.TRUE, place.isEmpty() && !binder.insideMarray(), call.position());
            aggregation = quorum.map(told -> told.apply(around))
                    .or(around::unlessTold)
                    .map(aggregation::needing)
                    .orElse(aggregation);
            if (call.reduction().weights().isPresent() || Zones.areWeighted(call.reduction())) {
                Cell weight = cells.remove(cells.size() - 1);
                aggregation = aggregation.weighted(weight);
                cells.set(0, first.derivedFrom(List.of(weight)));
            }
            Cell one = condenser.apply(aggregation, cells);
            return meaning.describe(first, place.isEmpty() ? one : one.withNulls(first.nulls()));
        }));
        return neighbourhoods.isBlocking() ? result.blocking() : result;
    }

    static BoundCells distinctlyNamed(BoundCells result) {
        if (result.names().stream()
                .anyMatch(name -> !name.isEmpty() && Collections.frequency(result.names(), name) > 1)) {
            throw ErrorCode.REPEATED_AXIS.error(
                    "the result would have two axes of one name: %s", String.join(", ", result.names()));
        }
        return result;
    }
}
