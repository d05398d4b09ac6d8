package io.tilefuse.optimizer.analysis;

import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.IndexSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A constant plus multiples of indices. No factor is zero. The arithmetic throws on overflow. */
public record Affine(long constant, Map<Index, Long> factors) {
    static Affine of(long constant) {
        return new Affine(constant, Map.of());
    }

    static Affine of(Index index) {
        return new Affine(0, Map.of(index, 1L));
    }

    public boolean isConstant() {
        return factors.isEmpty();
    }

    Affine plus(Affine other) {
        long sum = Math.addExact(constant, other.constant);
        if (isConstant() || other.isConstant()) {
            return new Affine(sum, isConstant() ? other.factors : factors);
        }
        Map<Index, Long> merged = new HashMap<>(factors);
        other.factors.forEach((index, factor) -> merged.merge(index, factor, Math::addExact));
        merged.values().removeIf(factor -> factor == 0);
        return new Affine(sum, merged);
    }

    Affine times(long scale) {
        Map<Index, Long> scaled = new HashMap<>();
        if (scale != 0) {
            factors.forEach((index, factor) -> scaled.put(index, Math.multiplyExact(factor, scale)));
        }
        return new Affine(Math.multiplyExact(constant, scale), scaled);
    }

    Interval range(Function<Index, Interval> indexRange) {
        long lo = constant;
        long hi = constant;
        for (Map.Entry<Index, Long> term : factors.entrySet()) {
            Interval range = indexRange.apply(term.getKey());
            long first = Math.multiplyExact(term.getValue(), range.lo());
            long last = Math.multiplyExact(term.getValue(), range.hi());
            lo = Math.addExact(lo, Math.min(first, last));
            hi = Math.addExact(hi, Math.max(first, last));
        }
        return new Interval(lo, hi);
    }

    /** The one {@code int64} tree that stands for this form. The set holds at least the form's indices. */
    public Expr toExpr(IndexSet order) {
        Expr sum = null;
        for (Index index : order) {
            long factor = factors.getOrDefault(index, 0L);
            if (factor != 0) {
                Expr term = factor == 1 ? index : Exprs.multiply(index, Constant.index(factor));
                sum = sum == null ? term : Exprs.add(sum, term);
            }
        }
        if (sum == null) {
            return Constant.index(constant);
        }
        return constant == 0 ? sum : Exprs.add(sum, Constant.index(constant));
    }

    /** This form as a function of the position in a loop nest over these indices. */
    public Linear over(List<Index> axes) {
        return new Linear(
                constant,
                axes.stream().mapToLong(axis -> factors.getOrDefault(axis, 0L)).toArray());
    }

    /** The quotient, if dividing leaves this remainder at every point. */
    public Optional<Affine> dividedBy(long divisor, long remainder) {
        if (Math.floorMod(constant, divisor) != remainder
                || factors.values().stream().anyMatch(factor -> factor % divisor != 0)) {
            return Optional.empty();
        }
        Map<Index, Long> divided = new HashMap<>(factors);
        divided.replaceAll((index, factor) -> factor / divisor);
        return Optional.of(new Affine(Math.floorDiv(constant, divisor), divided));
    }
}
