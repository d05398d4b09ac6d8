package io.tilefuse.model.ops;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import java.util.List;

/** The rules that give an operation's type. An operation of one operand passes it as both. */
public enum Typing {
    /** Integers widen to 16, 32 or 64 bits and are signed if either is; otherwise as {@link #FLOATING}. */
    WIDENING,
    /** As {@link #WIDENING}, and always signed. */
    SIGNED_WIDENING,
    /** Double if an operand is wide, and else float. */
    FLOATING,
    /** As {@link #FLOATING}, but not for two integers. */
    SOME_FLOATING,
    /** The type that both operands must have. */
    EQUAL_TYPES,
    /** Bool, from any numbers. */
    COMPARISON,
    /** Bool, from integers. */
    BIT_TEST,
    /** Bool, from bools. */
    LOGICAL;

    /** Whether the result says something about the operands, and so is never one of their null values. */
    public boolean isTest() {
        return this == COMPARISON || this == BIT_TEST;
    }

    Atom result(CellOp op, Atom a, Atom b) {
        boolean integers = !a.isFloating() && !b.isFloating();
        Atom floating = a.isWide() || b.isWide() ? Atom.DOUBLE : Atom.FLOAT;
        return switch (this) {
            case WIDENING, SIGNED_WIDENING -> integers ? widened(a, b) : floating;
            case FLOATING -> floating;
            case SOME_FLOATING -> {
                if (integers) {
                    throw ErrorCode.ATAN2_NEEDS_FLOAT
                            .error("%s does not take two integers", op)
                            .advise("Cast one of them, as in (double)a.");
                }
                yield floating;
            }
            case EQUAL_TYPES -> {
                requireEqual(op.toString(), a, b);
                yield a;
            }
            case COMPARISON -> Atom.BOOL;
            case BIT_TEST -> {
                if (!integers) {
                    throw ErrorCode.UNSUPPORTED_TYPES
                            .error("%s needs integers, not %s and %s", op, a, b)
                            .advise("Cast the floating operand, as in (long)a.");
                }
                yield Atom.BOOL;
            }
            case LOGICAL -> {
                if (a != Atom.BOOL || b != Atom.BOOL) {
                    throw (op.arity() == 1 ? ErrorCode.NOT_NEEDS_BOOL : ErrorCode.LOGIC_NEEDS_BOOL)
                            .error("%s needs bool operands, not %s", op, a == Atom.BOOL ? b : a)
                            .advise("Write a comparison such as a != 0, or the cast (bool)a.");
                }
                yield Atom.BOOL;
            }
        };
    }

    private Atom widened(Atom a, Atom b) {
        int widest = Math.max(a.bytes(), b.bytes());
        return Atom.integer(
                widest == 1 ? 2 : Math.max(4, widest), this == SIGNED_WIDENING || a.isSigned() || b.isSigned());
    }

    /** Refuses an operation on two different types, and shows the cast that mends it. */
    public static void requireEqual(String operation, Atom a, Atom b) {
        if (a != b) {
            throw ErrorCode.UNEQUAL_TYPES
                    .error("both sides of %s must have the same type, not %s and %s", operation, a, b)
                    .advise("Cast to one type, as in (%1$s)a %2$s (%1$s)b."
                            .formatted(common(List.of(a, b)), operation));
        }
    }

    /** The narrowest type that holds every value of all these types, or double if none does. */
    public static Atom common(List<Atom> types) {
        for (int bytes = 1; bytes <= Long.BYTES; bytes *= 2) {
            for (Atom candidate : Atom.values()) {
                if (candidate.bytes() == bytes && holdsAll(candidate, types)) {
                    return candidate;
                }
            }
        }
        return Atom.DOUBLE;
    }

    private static boolean holdsAll(Atom candidate, List<Atom> types) {
        for (Atom type : types) {
            if (!candidate.holds(type)) {
                return false;
            }
        }
        return true;
    }
}
