package io.tilefuse.optimizer.analysis;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Primitive;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.LongBinaryOperator;

/**
 * What is known about integer trees without running them. A query's own index arithmetic is 32-bit and wraps, so an
 * expression counts as affine, or as having a narrow range, only where no step of it can leave its type.
 */
public final class Integers {
    private static final Interval COORDINATES = new Interval(-Domain.MOST_COORDINATE, Domain.MOST_COORDINATE);

    private final Map<Index, Interval> narrowed;
    private final IdentityHashMap<Expr, Optional<Affine>> forms = new IdentityHashMap<>();
    private final IdentityHashMap<Expr, Interval> ranges = new IdentityHashMap<>();

    public Integers() {
        this(Map.of());
    }

    /** What is known while some indices keep to a part of their range. */
    public Integers(Map<Index, Interval> narrowed) {
        this.narrowed = narrowed;
    }

    public Optional<Affine> affine(Expr expr) {
        if (expr.type().isFloating() || expr.type() == Atom.BOOL) {
            return Optional.empty();
        }
        Optional<Affine> form = forms.get(expr);
        if (form == null) {
            try {
                form = derive(expr).filter(found -> fits(found.range(this::rangeOf), expr.type()));
            } catch (ArithmeticException overflow) {
                form = Optional.empty();
            }
            forms.put(expr, form);
        }
        return form;
    }

    private Optional<Affine> derive(Expr expr) {
        if (expr instanceof Constant constant) {
            return Optional.of(Affine.of(constant.bits()));
        }
        if (expr instanceof Index index) {
            return Optional.of(Affine.of(index));
        }
        if (!(expr instanceof Apply apply)) {
            return Optional.empty();
        }
        return switch (apply.primitive()) {
            case CONVERT -> affine(apply.operand(0));
            case ADD -> both(apply, (a, b) -> Optional.of(a.plus(b)));
            case SUBTRACT -> both(apply, (a, b) -> Optional.of(a.plus(b.times(-1))));
            case MULTIPLY -> both(apply, Integers::product);
            default -> Optional.empty();
        };
    }

    private Optional<Affine> both(Apply apply, BiFunction<Affine, Affine, Optional<Affine>> combine) {
        return affine(apply.operand(0)).flatMap(a -> affine(apply.operand(1)).flatMap(b -> combine.apply(a, b)));
    }

    private static Optional<Affine> product(Affine a, Affine b) {
        if (a.isConstant()) {
            return Optional.of(b.times(a.constant()));
        }
        return b.isConstant() ? Optional.of(a.times(b.constant())) : Optional.empty();
    }

    /** Bounds on an integer or a bool. They are open where nothing is known about a 64-bit value. */
    public Interval range(Expr expr) {
        Interval range = ranges.get(expr);
        if (range == null) {
            range = affine(expr)
                    .map(form -> form.range(this::rangeOf))
                    .or(() ->
                            expr instanceof Apply apply ? clamped(apply).or(() -> exactRange(apply)) : Optional.empty())
                    .orElseGet(() -> rangeOf(expr.type()));
            ranges.put(expr, range);
        }
        return range;
    }

    /** An extreme has bounds even if an operand has none, as one that is looked up in a table. */
    private Optional<Interval> clamped(Apply apply) {
        boolean isMin = apply.primitive() == Primitive.MIN;
        return apply.type() == Atom.INT64 && (isMin || apply.primitive() == Primitive.MAX)
                ? Optional.of(corners(range(apply.operand(0)), range(apply.operand(1)), isMin ? Math::min : Math::max))
                        .filter(range -> !range.isBounded() || COORDINATES.contains(range))
                : Optional.empty();
    }

    /** Bounds on an operation's value, if it can be shown not to wrap. */
    public Optional<Interval> exactRange(Apply apply) {
        Expr last = apply.operand(apply.operands().size() - 1);
        if (last.type().isFloating() || apply.type() == Atom.BOOL) {
            return Optional.empty();
        }
        Interval a = range(apply.operand(apply.primitive() == Primitive.SELECT ? 1 : 0));
        Interval b = range(last);
        if (!a.isBounded() || !b.isBounded()) {
            return Optional.empty();
        }
        try {
            Interval exact = switch (apply.primitive()) {
                case CONVERT -> a;
                case ADD -> corners(a, b, Math::addExact);
                case SUBTRACT -> corners(a, b, Math::subtractExact);
                case MULTIPLY -> corners(a, b, Math::multiplyExact);
                case MIN -> corners(a, b, Math::min);
                case MAX -> corners(a, b, Math::max);
                case DIVIDE -> b.lo() > 0 ? corners(a, b, (x, y) -> x / y) : Interval.ALL;
                case REMAINDER -> b.lo() > 0 ? new Interval(a.lo() < 0 ? 1 - b.hi() : 0, b.hi() - 1) : Interval.ALL;
                case SELECT -> new Interval(Math.min(a.lo(), b.lo()), Math.max(a.hi(), b.hi()));
                default -> Interval.ALL;
            };
            return fits(exact, apply.type()) ? Optional.of(exact) : Optional.empty();
        } catch (ArithmeticException overflow) {
            return Optional.empty();
        }
    }

    private static Interval corners(Interval a, Interval b, LongBinaryOperator op) {
        long p = op.applyAsLong(a.lo(), b.lo());
        long q = op.applyAsLong(a.lo(), b.hi());
        long r = op.applyAsLong(a.hi(), b.lo());
        long s = op.applyAsLong(a.hi(), b.hi());
        return new Interval(Math.min(Math.min(p, q), Math.min(r, s)), Math.max(Math.max(p, q), Math.max(r, s)));
    }

    /** Whether a range lies within a type, and within what a coordinate may be. */
    public static boolean fits(Interval range, Atom type) {
        return COORDINATES.contains(range) && rangeOf(type).contains(range) && (type.isSigned() || range.lo() >= 0);
    }

    private Interval rangeOf(Index index) {
        Interval part = narrowed.get(index);
        return part != null ? part : new Interval(0, index.extent() - 1);
    }

    private static Interval rangeOf(Atom type) {
        return type.bytes() == Long.BYTES ? Interval.ALL : new Interval(type.least(), type.greatest());
    }
}
