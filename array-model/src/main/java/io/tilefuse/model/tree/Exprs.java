package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;

/**
 * Makes {@link Apply} nodes. Logic on constants is settled on the spot, which is how the masks of arrays that have no
 * holes and no nulls vanish before any pass sees them.
 */
public final class Exprs {
    private Exprs() {}

    public static Expr apply(Primitive primitive, Atom type, Operands operands) {
        Expr first = operands.get(0);
        Expr last = operands.get(operands.size() - 1);
        if (primitive == Primitive.SELECT) {
            Expr then = operands.get(1);
            if (first instanceof Constant condition) {
                return condition.bits() != 0 ? then : last;
            }
            if (then.equals(last)) {
                return last;
            }
            if (then.equals(Constant.TRUE) && last.equals(Constant.FALSE)) {
                return first;
            }
        } else if (primitive == Primitive.NOT) {
            if (first instanceof Constant known) {
                return known.bits() != 0 ? Constant.FALSE : Constant.TRUE;
            }
            if (first instanceof Apply inner && inner.primitive() == Primitive.NOT) {
                return inner.operand(0);
            }
        } else if (type == Atom.BOOL && (primitive == Primitive.AND || primitive == Primitive.OR)) {
            Constant neutral = primitive == Primitive.AND ? Constant.TRUE : Constant.FALSE;
            if (first instanceof Constant) {
                return first.equals(neutral) ? last : first;
            }
            if (last instanceof Constant || last.equals(first)) {
                return last.equals(neutral) ? first : last;
            }
        }
        return new Apply(primitive, type, operands);
    }

    /** Applies any primitive but {@link Primitive#CONVERT}. */
    public static Expr apply(Primitive primitive, Expr... operands) {
        Atom type = primitive.isComparison() ? Atom.BOOL : operands[operands.length - 1].type();
        return apply(primitive, type, Operands.of(operands));
    }

    /** The value in another type, under the terms of {@link Primitive#CONVERT}. */
    public static Expr convert(Expr value, Atom type) {
        return value.type() == type ? value : new Apply(Primitive.CONVERT, type, Operands.of(value));
    }

    public static Expr add(Expr a, Expr b) {
        return apply(Primitive.ADD, a, b);
    }

    public static Expr subtract(Expr a, Expr b) {
        return apply(Primitive.SUBTRACT, a, b);
    }

    public static Expr multiply(Expr a, Expr b) {
        return apply(Primitive.MULTIPLY, a, b);
    }

    public static Expr divide(Expr a, Expr b) {
        return apply(Primitive.DIVIDE, a, b);
    }

    public static Expr min(Expr a, Expr b) {
        return apply(Primitive.MIN, a, b);
    }

    public static Expr max(Expr a, Expr b) {
        return apply(Primitive.MAX, a, b);
    }

    public static Expr less(Expr a, Expr b) {
        return apply(Primitive.LESS, a, b);
    }

    public static Expr lessOrEqual(Expr a, Expr b) {
        return apply(Primitive.LESS_EQUAL, a, b);
    }

    public static Expr equal(Expr a, Expr b) {
        return apply(Primitive.EQUAL, a, b);
    }

    public static Expr and(Expr a, Expr b) {
        return apply(Primitive.AND, a, b);
    }

    public static Expr or(Expr a, Expr b) {
        return apply(Primitive.OR, a, b);
    }

    public static Expr not(Expr a) {
        return apply(Primitive.NOT, a);
    }

    public static Expr select(Expr condition, Expr then, Expr otherwise) {
        return apply(Primitive.SELECT, condition, then, otherwise);
    }

    public static Expr isZero(Expr value) {
        return value.type() == Atom.BOOL ? not(value) : equal(value, Constant.zero(value.type()));
    }

    public static Expr isNan(Expr value) {
        return value.type().isFloating() ? not(equal(value, value)) : Constant.FALSE;
    }

    /** Whether the coordinates lie in the box. */
    public static Expr within(Domain box, List<? extends Expr> coordinates) {
        return Read.of(new Leaf.Box(box), coordinates);
    }

    /** The node, if it applies this primitive. */
    public static Optional<Apply> match(Expr expr, Primitive primitive) {
        return expr instanceof Apply apply && apply.primitive() == primitive ? Optional.of(apply) : Optional.empty();
    }
}
