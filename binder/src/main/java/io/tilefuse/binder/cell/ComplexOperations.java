package io.tilefuse.binder.cell;

import static io.tilefuse.model.tree.Exprs.add;
import static io.tilefuse.model.tree.Exprs.multiply;
import static io.tilefuse.model.tree.Exprs.subtract;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.ops.Comparisons;
import io.tilefuse.model.ops.Overflow;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import java.util.List;
import java.util.function.UnaryOperator;

/** Arithmetic and equality where at least one operand is complex. */
record ComplexOperations(Operations operations) {
    private record Parts(Expr re, Expr im) {
        static Parts of(Cell cell, Atom type) {
            List<Expr> parts = cell.values();
            return new Parts(
                    Exprs.convert(parts.get(0), type),
                    parts.size() > 1 ? Exprs.convert(parts.get(1), type) : Constant.zero(type));
        }

        Parts map(UnaryOperator<Expr> function) {
            return new Parts(function.apply(re), function.apply(im));
        }

        Parts times(Parts other) {
            return new Parts(
                    subtract(multiply(re, other.re), multiply(im, other.im)),
                    add(multiply(re, other.im), multiply(im, other.re)));
        }
    }

    Cell apply(CellOp op, List<Cell> operands) {
        Cell left = operands.get(0);
        Cell right = operands.get(operands.size() - 1);
        if (op == CellOp.EQUAL || op == CellOp.NOT_EQUAL) {
            Expr same = same(op, left, right);
            return Cell.of(op == CellOp.EQUAL ? same : Exprs.not(same));
        }
        boolean integers = op != CellOp.DIVIDE
                && !left.value().type().isFloating()
                && !right.value().type().isFloating();
        // Integers are worked in 64 bits, where the products of a division fit, and then wrapped.
        Atom working = integers ? Atom.INT64 : Atom.DOUBLE;
        Parts result = compute(op, Parts.of(left, working), Parts.of(right, working));
        ComplexType type = integers ? ComplexType.CINT32 : ComplexType.CFLOAT64;
        if (integers && !Operations.mayWrap(operands)) {
            Parts estimate = compute(op, Parts.of(left, Atom.DOUBLE), Parts.of(right, Atom.DOUBLE));
            result = new Parts(checked(result.re, estimate.re), checked(result.im, estimate.im));
        }
        result = result.map(part -> Exprs.convert(part, type.part()));
        return Cell.of(type, List.of(result.re, result.im));
    }

    private Parts compute(CellOp op, Parts a, Parts b) {
        return switch (op) {
            case ADD -> new Parts(add(a.re, b.re), add(a.im, b.im));
            case SUBTRACT -> new Parts(subtract(a.re, b.re), subtract(a.im, b.im));
            case MULTIPLY -> a.times(b);
            case DIVIDE, DIV -> quotient(a, b);
            default ->
                throw ErrorCode.UNSUPPORTED_TYPES
                        .error("%s does not take complex numbers", op)
                        .advise("Apply it to a part, as in a.re or a.im.");
        };
    }

    private Expr checked(Expr part, Expr estimate) {
        return operations.located(Overflow.refusedInPart(part, estimate));
    }

    private Parts quotient(Parts a, Parts b) {
        if (b.im.equals(Constant.zero(b.im.type()))) {
            return a.map(part -> operations.numbers(CellOp.DIV, part, b.re));
        }
        Expr norm = add(multiply(b.re, b.re), multiply(b.im, b.im));
        Parts scaled = new Parts(
                add(multiply(a.re, b.re), multiply(a.im, b.im)), subtract(multiply(a.im, b.re), multiply(a.re, b.im)));
        return scaled.map(part -> operations.numbers(CellOp.DIV, part, norm));
    }

    private static Expr same(CellOp op, Cell left, Cell right) {
        if (!(left.type() instanceof ComplexType a
                && right.type() instanceof ComplexType b
                && a.part().isFloating() == b.part().isFloating())) {
            throw ErrorCode.UNSUPPORTED_TYPES
                    .error("%s cannot compare %s with %s", op, left.type(), right.type())
                    .advise("Make both sides complex numbers of doubles, as in complex((double)a.re, (double)a.im).");
        }
        return Exprs.and(
                Comparisons.same(left.value(), right.value()),
                Comparisons.same(left.values().get(1), right.values().get(1)));
    }
}
