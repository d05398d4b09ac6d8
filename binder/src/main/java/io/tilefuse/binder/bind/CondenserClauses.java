package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.along.Blocks;
import io.tilefuse.binder.along.Neighbourhoods;
import io.tilefuse.binder.along.RemovedAxes;
import io.tilefuse.binder.along.RollingWindows;
import io.tilefuse.binder.along.RunningWindows;
import io.tilefuse.binder.along.Shifts;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.Quorum;
import io.tilefuse.binder.locate.AxisPartition;
import io.tilefuse.binder.locate.CoordinateKey;
import io.tilefuse.binder.locate.Locator;
import io.tilefuse.binder.map.MapAxes;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Span;
import io.tilefuse.grammar.syntax.AxisName;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Reduction;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.tree.Constant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Binds the operands and the clauses of a call that works along axes. */
record CondenserClauses(Binder binder, Expression.Call call) {
    private static final double PER_CENT = 100;

    /**
     * What is condensed.
     *
     * @param operands arrays with the same axes, or scalars. Any weights are the last
     */
    record Subject(List<BoundCells> operands, Neighbourhoods neighbourhoods) {}

    /**
     * @param count how many of the first arguments are operands
     * @param ranks whether the condenser needs all its values at once
     */
    Subject subject(int count, boolean ranks) {
        Reduction clauses = call.reduction();
        List<BoundCells> operands = operands(count);
        BoundCells array =
                operands.stream().filter(each -> !each.isScalar()).findFirst().orElseThrow();
        Set<Integer> along = along(array);
        Optional<Reduction.Window> window = clauses.window();
        if (window.flatMap(Reduction.Window::length).isPresent() && clauses.by().isPresent()) {
            return pooled(window.get(), operands, array, along);
        }
        if (window.isPresent()) {
            return new Subject(operands, windows(window.get(), array, along, ranks));
        }
        if (!clauses.zones().isEmpty()) {
            return new Zones(binder, clauses).divide(array, operands, along);
        }
        if (hasDateGroups()) {
            int time = timeAxis(array, along);
            along.add(time);
            return new Subject(
                    operands, new RemovedAxes(array.axes(), along, time, Optional.of(partition(array, time))));
        }
        if (clauses.count().isPresent()) {
            long length = whole(clauses.count().get(), "the length of a block", Long.MAX_VALUE);
            return new Subject(operands, new Blocks(array.axes(), orUsual(along, array), length));
        }
        if (along.isEmpty()) {
            IntStream.range(0, array.dimension()).forEach(along::add);
        }
        return new Subject(operands, new RemovedAxes(array.axes(), along));
    }

    /** The axes come in the order of the operand that has the most. */
    private List<BoundCells> operands(int count) {
        List<BoundCells> written = new ArrayList<>();
        call.arguments().stream().limit(count - 1L).map(binder::cells).forEach(written::add);
        Expression last = call.arguments().get(count - 1);
        written.add(written.stream().allMatch(BoundCells::isScalar) ? binder.array(last) : binder.cells(last));
        if (!call.reduction().equals(Reduction.NONE) || count > 1) {
            written.forEach(BoundCells::requireFixedLengths);
        }
        boolean swapped =
                count > 1 && written.get(1).dimension() > written.get(0).dimension();
        Collections.rotate(written, swapped ? 1 : 0);
        List<BoundCells> paired = new ArrayList<>(count > 1 ? aligned(call.function(), written) : written);
        Optional<Expression> weights = call.reduction().weights();
        if (weights.isPresent()) {
            List<BoundCells> unweighted = paired;
            paired = new ArrayList<>(Binder.at(weights.get().position(), () -> weighted(unweighted, weights.get())));
        }
        Collections.rotate(paired.subList(0, count), swapped ? 1 : 0);
        return paired;
    }

    private List<BoundCells> weighted(List<BoundCells> operands, Expression written) {
        BoundCells weights = written instanceof Expression.Name word
                        && word.name().equalsIgnoreCase("area")
                        && !binder.knows(word.name())
                ? MapAxes.areas(operands.get(0))
                : binder.cells(written);
        CellFunctions.atom("weighted by", weights.cell());
        return aligned(
                "weighted by",
                Stream.concat(operands.stream(), Stream.of(weights)).toList());
    }

    private List<BoundCells> aligned(String operation, List<BoundCells> operands) {
        AxisPairing pairing = new AxisPairing(binder, operation);
        List<BoundCells> aligned = pairing.aligned(operands);
        List<Span> axes = pairing.axes(aligned);
        return aligned.stream()
                .map(each -> each.isScalar() ? each : new BoundCells(axes, each.indices(), each.cell()))
                .toList();
    }

    private Set<Integer> along(BoundCells array) {
        Set<Integer> along = new TreeSet<>();
        for (AxisName name : call.reduction().along()) {
            if (!along.add(Indexing.axis(array, name))) {
                throw ErrorCode.REPEATED_AXIS
                        .error("the axis %s is named twice", name.text())
                        .at(name.position());
            }
        }
        return along;
    }

    /** The one axis of a function that takes no clause but {@code along}. */
    int onlyAxis(BoundCells array) {
        array.requireFixedLengths();
        if (!call.reduction().isOnlyAlong() || call.reduction().along().size() > 1) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("%s takes one axis, and no other clause", call.function())
                    .advise("For example: " + call.function() + "(c along time)");
        }
        return orUsual(along(array), array).iterator().next();
    }

    /** With none named, it is an array's only axis, or the one that has dates. */
    private Set<Integer> orUsual(Set<Integer> along, BoundCells array) {
        if (!along.isEmpty()) {
            return along;
        }
        if (array.dimension() > 1
                && array.axes().stream()
                        .noneMatch(axis -> axis.meaning().times().isPresent())) {
            throw ErrorCode.NO_COORDINATES
                    .error("%s needs to be told its axis, since none has dates", call.function())
                    .advise("Name it, or give its number, as in along 0.");
        }
        return Set.of(array.dimension() == 1 ? 0 : timeAxis(array, along));
    }

    private Neighbourhoods windows(Reduction.Window window, BoundCells array, Set<Integer> along, boolean ranks) {
        Reduction clauses = call.reduction();
        boolean isRolling = window.length().isPresent();
        if (!clauses.zones().isEmpty()
                || (hasDateGroups() ? isRolling : clauses.count().isPresent())) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("one condenser cannot take both these windows and these groups")
                    .advise(
                            "Put one condenser inside another, as in max_cells(avg_cells(c along time rolling 5) along time every year).")
                    .at(window.position());
        }
        if (isRolling) {
            return new RollingWindows(array.axes(), orUsual(along, array), length(window), window.centered(), ranks);
        }
        if (ranks) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("%s cannot be running, since each step would have to sort all before it", call.function())
                    .advise("Give it a window, as in rolling 30.")
                    .at(window.position());
        }
        if (!hasDateGroups()) {
            return new RunningWindows(array.axes(), orUsual(along, array), -1, Optional.empty());
        }
        int time = timeAxis(array, along);
        along.add(time);
        return new RunningWindows(
                array.axes(), along, time, Optional.of(partition(array, time).groups()));
    }

    /** Each group of {@code by} has the windows of all its dates. */
    private Subject pooled(Reduction.Window window, List<BoundCells> operands, BoundCells array, Set<Integer> along) {
        int time = timeAxis(array, along);
        long length = length(window);
        UnaryOperator<BoundCells> unfold =
                each -> each.isScalar() ? each : Shifts.unfolded(each, time, length, window.centered());
        along.addAll(List.of(time, array.dimension()));
        return new Subject(
                operands.stream().map(unfold).toList(),
                new RemovedAxes(unfold.apply(array).axes(), along, time, Optional.of(partition(array, time))));
    }

    private long length(Reduction.Window window) {
        return whole(window.length().orElseThrow(), "the length of a window", RollingWindows.LONGEST);
    }

    private boolean hasDateGroups() {
        return call.reduction().every().or(call.reduction()::by).isPresent();
    }

    private AxisPartition partition(BoundCells array, int time) {
        Reduction clauses = call.reduction();
        Identifier unit = clauses.every().or(clauses::by).orElseThrow();
        DatePart part = Selections.datePart(unit);
        long count = clauses.count()
                .map(written -> whole(written, "the length of a period", Long.MAX_VALUE))
                .orElse(1L);
        Axis axis = array.axes().get(time).meaning();
        return Binder.at(
                unit.position(),
                () -> clauses.every().isPresent()
                        ? AxisPartition.every(count, part, axis)
                        : AxisPartition.by(part, axis));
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

    /** What {@code at least} asks of each result, if the call says it. */
    Optional<Function<Neighbourhoods.Neighbourhood, Quorum>> quorum() {
        return call.reduction().least().map(least -> {
            if (!least.isShare()) {
                long count = whole(least.amount(), "the count after at least", Long.MAX_VALUE);
                return cells -> new Quorum.AtLeast(count);
            }
            double fraction = percentage(least.amount(), "the share after at least") / PER_CENT;
            return cells -> new Quorum.Portion(fraction, cells.fullSize().get(), Constant.FALSE);
        });
    }

    double percentage(Expression written, String what) {
        double percentage = number(written, what);
        if (!(percentage >= 0 && percentage <= PER_CENT)) {
            throw ErrorCode.BAD_OPERAND
                    .error("%s must be from 0 to 100, not %s", what, percentage)
                    .at(written.position());
        }
        return percentage;
    }

    private long whole(Expression written, String what, long most) {
        double number = number(written, what);
        if (!(number >= 1 && number == Math.rint(number))) {
            throw ErrorCode.BAD_OPERAND
                    .error(
                            "%s must be a whole number from 1, not %s",
                            what, CoordinateKey.of(number).text())
                    .at(written.position());
        }
        if (number > (double) most) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("%s may be at most %,d", what, most)
                    .at(written.position());
        }
        return (long) number;
    }

    private double number(Expression written, String what) {
        return Binder.at(written.position(), () -> binder.evaluation().number(binder.bind(written), what));
    }
}
