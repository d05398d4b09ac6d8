package io.tilefuse.model.ops;

import static io.tilefuse.model.tree.Exprs.convert;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;

/**
 * Makes an error of each result of up to 32 bits that rasdaman would wrap or clamp. Results of 64 bits check themselves.
 *
 * <p>Each test compares the true result, in 64 bits, with the ends of the type. Interval arithmetic can settle that:
 * the optimizer's on the operands' types, and the engine's on the summaries of their tiles.
 */
public final class Overflow {
    private Overflow() {}

    /** The operation's value, which is an error where it is not the true result. */
    public static Expr refused(CellOp op, Expr... operands) {
        Expr value = op.apply(operands);
        Atom type = value.type();
        if (type.isFloating() || ArithmeticFormulas.is64Bits(type)) {
            return value;
        }
        Expr fails = switch (op) {
            case ADD -> leaves(type, Primitive.ADD, operands);
            case SUBTRACT -> leaves(type, Primitive.SUBTRACT, operands);
            case MULTIPLY -> leaves(type, Primitive.MULTIPLY, operands);
            // Only a divisor of 1 or -1 leaves a quotient that large, and multiplying by it is cheaper than dividing.
            case DIV -> Exprs.and(isUnit(operands[1]), leaves(type, Primitive.MULTIPLY, operands));
            case ABS ->
                type.isSigned()
                        ? isOutside(type, ArithmeticFormulas.in(Atom.INT64, Primitive.ABS, operands))
                        : Constant.FALSE;
            default -> Constant.FALSE;
        };
        return Checked.of(
                fails,
                ErrorCode.OVERFLOW
                        .error("the result does not fit %s", type)
                        .advise("Cast an operand to a wider type first, as in (int64)a or (double)a."),
                value);
    }

    /**
     * An {@code int64} as a part of a {@code cint32}. It is an error if it does not fit, or if a step on the way to it
     * wrapped, which takes it far from the same computation in doubles.
     */
    public static Expr refusedInPart(Expr wide, Expr estimate) {
        Atom part = Atom.LONG;
        Expr gap = Exprs.apply(Primitive.ABS, Exprs.subtract(estimate, convert(wide, Atom.DOUBLE)));
        Expr wrapped = Exprs.less(Constant.of(Atom.DOUBLE, 0x1p12), gap);
        RasqlException error = ErrorCode.OVERFLOW
                .error("a part of the complex result does not fit %s", part)
                .advise("Cast the parts first, as in complex((double)a.re, (double)a.im).");
        return Checked.of(Exprs.or(isOutside(part, wide), wrapped), error, convert(wide, part));
    }

    /** Operands of 16 bits or fewer always fit. A product of two {@code ulong}s may wrap in 64 bits, but only to below 0. */
    private static Expr leaves(Atom type, Primitive primitive, Expr[] operands) {
        return operands[0].type().isWide() || operands[1].type().isWide()
                ? isOutside(type, ArithmeticFormulas.in(Atom.INT64, primitive, operands))
                : Constant.FALSE;
    }

    private static Expr isOutside(Atom type, Expr wide) {
        return Exprs.or(
                Exprs.less(wide, new Constant(Atom.INT64, type.least())),
                Exprs.less(new Constant(Atom.INT64, type.greatest()), wide));
    }

    private static Expr isUnit(Expr value) {
        return Exprs.equal(Exprs.apply(Primitive.ABS, convert(value, Atom.INT64)), new Constant(Atom.INT64, 1));
    }
}
