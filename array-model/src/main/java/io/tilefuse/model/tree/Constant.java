package io.tilefuse.model.tree;

import io.tilefuse.api.type.Atom;

/** A known value, as its {@linkplain Atom bits}. */
public record Constant(Atom type, long bits) implements Expr {
    public static final Constant FALSE = new Constant(Atom.BOOL, 0);
    public static final Constant TRUE = new Constant(Atom.BOOL, 1);

    /** The value that a cast to the type makes of the number. */
    public static Constant of(Atom type, double number) {
        return new Constant(type, type.fromDouble(number));
    }

    /** A coordinate or an offset. */
    public static Constant index(long value) {
        return new Constant(Atom.INT64, value);
    }

    public static Constant zero(Atom type) {
        return new Constant(type, 0);
    }

    public double toDouble() {
        return type.toDouble(bits);
    }

    @Override
    public <R> R accept(ExprVisitor<R> visitor) {
        return visitor.constant(this);
    }
}
