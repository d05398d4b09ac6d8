package io.tilefuse.optimizer.bind;

import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.When;
import io.tilefuse.model.Atom;
import io.tilefuse.model.CellType;
import io.tilefuse.model.ComplexType;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.RasqlException;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.optimizer.cell.Bandwise;
import io.tilefuse.optimizer.value.Cell;
import io.tilefuse.optimizer.value.Cells;
import io.tilefuse.optimizer.value.Lane;
import io.tilefuse.optimizer.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The {@code case} expression. Its branches are paired by position and chosen cell by cell, where they can be. Where
 * scalar conditions choose between things that cannot be paired, such as arrays of different extents or a subset that
 * exists only when its condition holds, the conditions are computed first and only the chosen branch is kept.
 */
final class Cases {
    /** The mistakes that binding finds in values rather than in types. A condition may be there to prevent them. */
    private static final Set<Integer> PREVENTABLE = Stream.of(
                    ErrorCode.PARTLY_OUTSIDE,
                    ErrorCode.WHOLLY_OUTSIDE,
                    ErrorCode.BAD_INTERVAL,
                    ErrorCode.BAD_SCALE_FACTOR,
                    ErrorCode.DIVISION_BY_ZERO,
                    ErrorCode.OVERFLOW)
            .map(ErrorCode::number)
            .collect(Collectors.toUnmodifiableSet());

    private final Binder binder;
    private final Expression.Case expression;
    private final Induction induction;
    private final List<Cells> conditions = new ArrayList<>();
    private final List<Expression> results = new ArrayList<>();

    Cases(Binder binder, Expression.Case expression) {
        this.binder = binder;
        this.expression = expression;
        this.induction = new Induction(binder, expression.position());
    }

    Value bind() {
        Optional<Cells> subject = expression.subject().map(binder::cells);
        for (When branch : expression.branches()) {
            conditions.add(Binder.at(
                    branch.condition().position(), () -> condition(subject, binder.cells(branch.condition()))));
            results.add(branch.result());
        }
        results.add(expression.otherwise());
        if (!conditions.get(0).isScalar()) {
            return paired(induction
                    .keptNarrow(
                            Stream.concat(conditions.stream(), results.stream().map(binder::cells))
                                    .toList())
                    .subList(conditions.size(), conditions.size() + results.size()));
        }
        List<Optional<Value>> branches =
                results.stream().map(this::unlessFailing).toList();
        List<Cells> cells = branches.stream()
                .flatMap(Optional::stream)
                .filter(value -> value instanceof Cells || value instanceof Value.Cursor)
                .map(binder::cells)
                .toList();
        return cells.size() == branches.size() && haveOneDomain(cells)
                ? paired(induction.keptNarrow(cells))
                : chosen(branches, cells);
    }

    private Cells condition(Optional<Cells> subject, Cells written) {
        Cells condition = subject.map(value -> induction.apply(CellOp.EQUAL, List.of(value, written)))
                .orElse(written);
        if (condition.type() != Atom.BOOL) {
            throw ErrorCode.CASE_CONDITIONS
                    .error("when needs a bool, not %s", condition.describe())
                    .advise("Write a comparison, such as a > 0.");
        }
        if (!conditions.isEmpty() && conditions.get(0).isScalar() != condition.isScalar()) {
            throw ErrorCode.CASE_CONDITIONS
                    .error("the conditions of a case must be all scalars or all arrays")
                    .advise("Put one case inside a branch of another.");
        }
        return condition;
    }

    private Optional<Value> unlessFailing(Expression result) {
        try {
            return Optional.of(binder.bind(result));
        } catch (RasqlException mistake) {
            if (PREVENTABLE.contains(mistake.number())) {
                return Optional.empty();
            }
            throw mistake;
        }
    }

    private static boolean haveOneDomain(List<Cells> branches) {
        return branches.stream()
                        .map(branch -> branch.axes().stream()
                                .map(axis -> axis.named(""))
                                .toList())
                        .distinct()
                        .count()
                == 1;
    }

    private Cells paired(List<Cells> branches) {
        List<Cells> all = Stream.concat(conditions.stream(), branches.stream()).toList();
        return Cells.tabulate(induction.sharedAxes("case", all), offsets -> {
            List<Cell> cells =
                    branches.stream().map(branch -> branch.at(offsets)).toList();
            List<Lane> tests = conditions.stream()
                    .map(condition -> condition.at(offsets).lane())
                    .toList();
            return Bandwise.map("case", cells, band -> choice(tests, widened(band)))
                    .withNulls(cells.get(0).nulls());
        });
    }

    private static Cell choice(List<Lane> tests, List<Cell> branches) {
        Cell result = branches.get(tests.size());
        for (int n = tests.size() - 1; n >= 0; n--) {
            Expr undecided = tests.get(n).missing();
            result = branches.get(n)
                    .when(tests.get(n).value(), result)
                    .mapLanes(lane -> new Lane(lane.value(), Exprs.select(undecided, Constant.TRUE, lane.missing())));
        }
        return result;
    }

    private Value chosen(List<Optional<Value>> branches, List<Cells> others) {
        int n = 0;
        while (n < conditions.size()
                && binder.evaluate(conditions.get(n).cell().value()).equals(Constant.FALSE)) {
            n++;
        }
        Expression result = results.get(n);
        Value value = branches.get(n).orElseGet(() -> binder.bind(result));
        if (!(value instanceof Cells taken)) {
            return value;
        }
        List<Cell> cells = Stream.concat(Stream.of(taken), others.stream())
                .map(Cells::cell)
                .toList();
        return taken.with(Bandwise.map("case", cells, band -> widened(band).get(0)));
    }

    /** One band of all the branches, in the narrowest type that holds them all. */
    private static List<Cell> widened(List<Cell> branches) {
        Atom part = Typing.common(
                branches.stream().map(branch -> branch.value().type()).toList());
        long complex = branches.stream()
                .filter(branch -> branch.type() instanceof ComplexType)
                .count();
        if (complex != 0 && complex != branches.size()) {
            throw ErrorCode.CASE_RESULTS
                    .error("the branches of a case cannot mix complex and real numbers")
                    .advise("Write the real ones as complex(a, 0.0).");
        }
        CellType type = complex == 0 ? part : ComplexType.withParts(part).orElseThrow();
        return branches.stream()
                .map(branch -> new Cell(
                        type,
                        branch.lanes().stream()
                                .map(lane -> lane.with(Exprs.convert(lane.value(), part)))
                                .toList(),
                        branch.nulls()))
                .toList();
    }
}
