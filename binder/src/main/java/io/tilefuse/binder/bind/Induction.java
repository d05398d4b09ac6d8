package io.tilefuse.binder.bind;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.cell.Operations;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.ops.ArithmeticFormulas;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Lifts an operation on cells to arrays. A scalar goes with every cell. */
record Induction(Binder binder, Position position) {
    Value operation(String operator, List<Expression> expressions) {
        List<Value> values = new ArrayList<>();
        for (Expression expression : expressions) {
            values.add(binder.bind(expression));
        }
        if (values.size() == 2
                && values.get(0) instanceof Value.Text a
                && values.get(1) instanceof Value.Text b
                && (operator.equals("=") || operator.equals("!="))) {
            return BoundCells.scalar(a.equals(b) == operator.equals("=") ? Constant.TRUE : Constant.FALSE);
        }
        List<BoundCells> operands = values.stream().map(binder::cells).toList();
        Operations operations = new Operations(position);
        return switch (operator) {
            case "overlay" ->
                apply(operator, equalised(operands), cells -> CellFunctions.overlay(cells.get(0), cells.get(1)))
                        .withinLengths();
            case "is null" ->
                apply(operator, operands, cells -> CellFunctions.isNull(cells.get(0)))
                        .withinLengths();
            case "is not null" ->
                apply(operator, operands, cells -> operations.apply(CellOp.NOT, CellFunctions.isNull(cells.get(0))))
                        .withinLengths();
            default ->
                operator.equals("-") && operands.size() == 1
                        ? apply(
                                CellOp.MULTIPLY,
                                List.of(operands.get(0), BoundCells.scalar(new Constant(Atom.OCTET, -1))))
                        : apply(CellOp.spelled(operator).orElseThrow(), operands);
        };
    }

    BoundCells apply(CellOp op, List<BoundCells> operands) {
        List<BoundCells> prepared = switch (op.typing()) {
            case WIDENING, SIGNED_WIDENING -> keptNarrow(operands);
            case EQUAL_TYPES -> equalised(operands);
            default -> operands;
        };
        return apply(op.toString(), prepared, cells -> new Operations(position).apply(op, cells));
    }

    /** The function at each position. An operand is tested for the null values of all, unless it is a plain scalar. */
    BoundCells apply(String operation, List<BoundCells> operands, Function<List<Cell>, Cell> function) {
        NullSet nulls =
                Operations.nullsOf(operands.stream().map(BoundCells::cell).toList());
        AxisPairing pairing = new AxisPairing(binder, operation);
        List<BoundCells> aligned = pairing.aligned(operands);
        return BoundCells.tabulate(pairing.axes(aligned), offsets -> {
            List<Cell> cells = new ArrayList<>();
            for (BoundCells operand : aligned) {
                boolean plain = operand.isScalar() && operand.cell().nulls().isEmpty();
                cells.add(plain ? operand.cell() : operand.at(offsets).withNulls(nulls));
            }
            return function.apply(cells).derivedFrom(cells);
        });
    }

    /** Narrows the 64-bit scalars that would otherwise make a 64-bit array of narrower integer ones. */
    List<BoundCells> keptNarrow(List<BoundCells> operands) {
        return narrowScalars(operands, band -> {
            List<Atom> inArrays = channels(band.stream().filter(operand -> !operand.isScalar()));
            return inArrays.stream().anyMatch(type -> !type.isFloating())
                    && inArrays.stream().noneMatch(ArithmeticFormulas::is64Bits);
        });
    }

    /** Narrows the 64-bit scalars whose type has to equal a 32-bit one. */
    List<BoundCells> equalised(List<BoundCells> operands) {
        return narrowScalars(
                operands,
                band -> channels(band.stream()).stream().anyMatch(type -> type == Atom.LONG || type == Atom.ULONG));
    }

    List<BoundCells> narrowScalars(List<BoundCells> operands) {
        return narrowScalars(operands, band -> true);
    }

    /** Each band of a scalar is narrowed or not by what it meets: the same band of the other operands. */
    private List<BoundCells> narrowScalars(List<BoundCells> operands, Predicate<List<BoundCells>> isNeeded) {
        return operands.stream()
                .map(operand -> operand.isScalar()
                                && channels(Stream.of(operand)).stream().anyMatch(ArithmeticFormulas::is64Bits)
                        ? BoundCells.scalar(narrowed(operand.cell(), operands, isNeeded))
                        : operand)
                .toList();
    }

    private Cell narrowed(Cell scalar, List<BoundCells> operands, Predicate<List<BoundCells>> isNeeded) {
        if (!(scalar.type() instanceof StructType struct)) {
            return isNeeded.test(operands) ? new Operations(position).narrowed(scalar) : scalar;
        }
        List<List<Cell>> theirs =
                operands.stream().map(operand -> operand.cell().bands()).toList();
        List<Cell> bands = new ArrayList<>();
        for (Cell band : scalar.bands()) {
            List<BoundCells> beside = IntStream.range(0, operands.size())
                    .mapToObj(n -> operands.get(n)
                            .with(theirs.get(n)
                                    .get(Math.min(bands.size(), theirs.get(n).size() - 1))))
                    .toList();
            bands.add(narrowed(band, beside, isNeeded));
        }
        return Cell.struct(struct, bands, scalar.nulls());
    }

    private static List<Atom> channels(Stream<BoundCells> operands) {
        return operands.flatMap(operand -> operand.type().channels().stream()).toList();
    }
}
