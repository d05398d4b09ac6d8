package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.Bandwise;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.PackedColours;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.When;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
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
    private final List<BoundCells> conditions = new ArrayList<>();
    private final List<Expression> results = new ArrayList<>();

    Cases(Binder binder, Expression.Case expression) {
        this.binder = binder;
        this.expression = expression;
        this.induction = new Induction(binder, expression.position());
    }

    Value bind() {
        Optional<BoundCells> subject = expression.subject().map(binder::cells);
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
        List<BoundCells> cells = branches.stream()
                .flatMap(Optional::stream)
                .filter(value -> value instanceof BoundCells || value instanceof Value.Cursor)
                .map(binder::cells)
                .toList();
        return cells.size() == branches.size() && haveOneDomain(cells)
                ? paired(induction.keptNarrow(cells))
                : chosen(branches, cells);
    }

    private BoundCells condition(Optional<BoundCells> subject, BoundCells written) {
        BoundCells condition = subject.map(value -> induction.apply(CellOp.EQUAL, List.of(value, written)))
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

    private static boolean haveOneDomain(List<BoundCells> branches) {
        return branches.stream()
                        .map(branch -> branch.axes().stream()
                                .map(axis -> List.of(axis.lo(), axis.count()))
                                .toList())
                        .distinct()
                        .count()
                == 1;
    }

    private BoundCells paired(List<BoundCells> branches) {
        AxisPairing pairing = new AxisPairing(binder, "case");
        List<BoundCells> all = pairing.aligned(
                Stream.concat(conditions.stream(), branches.stream()).toList());
        return BoundCells.tabulate(pairing.axes(all), offsets -> {
            List<Cell> operands =
                    all.stream().map(operand -> operand.at(offsets)).toList();
            List<Lane> tests =
                    operands.stream().limit(conditions.size()).map(Cell::lane).toList();
            List<Cell> cells = operands.subList(conditions.size(), all.size());
            Cell chosen = cells.stream()
                            .allMatch(cell -> PackedColours.isColour(cell)
                                    && cell.type().equals(cells.get(0).type()))
                    ? PackedColours.unpack(
                            choice(
                                    tests,
                                    cells.stream().map(PackedColours::pack).toList()),
                            cells.get(0).type())
                    : Bandwise.map("case", cells, band -> choice(tests, CellFunctions.widened("case", band)));
            return chosen.withNulls(cells.get(0).nulls()).derivedFrom(operands);
        });
    }

    private static Cell choice(List<Lane> tests, List<Cell> branches) {
        Cell result = branches.get(tests.size());
        for (int n = tests.size() - 1; n >= 0; n--) {
            Expr undecided = tests.get(n).missing();
            result = branches.get(n).when(tests.get(n).value(), result).mapLanes(lane -> lane.alsoMissing(undecided));
        }
        return result;
    }

    private Value chosen(List<Optional<Value>> branches, List<BoundCells> others) {
        int n = 0;
        while (n < conditions.size()
                && binder.evaluation()
                        .constant(conditions.get(n).cell().lane().orElse(Constant.TRUE))
                        .equals(Constant.FALSE)) {
            n++;
        }
        if (n < conditions.size()
                && binder.evaluation()
                        .constant(conditions.get(n).cell().anyMissing())
                        .equals(Constant.TRUE)) {
            return BoundCells.scalar(Cell.MISSING);
        }
        Expression result = results.get(n);
        Value value = branches.get(n).orElseGet(() -> binder.bind(result));
        if (!(value instanceof BoundCells taken)) {
            return value;
        }
        List<Cell> cells = Stream.concat(Stream.of(taken), others.stream())
                .map(BoundCells::cell)
                .toList();
        return taken.with(Bandwise.map(
                "case", cells, band -> CellFunctions.widened("case", band).get(0)));
    }
}
