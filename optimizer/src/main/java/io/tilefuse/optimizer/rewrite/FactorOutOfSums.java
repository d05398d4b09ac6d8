package io.tilefuse.optimizer.rewrite;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.List;
import java.util.Optional;

/**
 * Turns the sum of a * c into c times the sum of a, for integers whose product cannot wrap. Sums that differ only in
 * the factor, as the bands of a mask times a colour do, become one.
 */
record FactorOutOfSums(Integers integers) implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Condense sum)
                || !sum.isPlain()
                || sum.reducer() != Reducer.SUM
                || sum.type() != Atom.INT64) {
            return Optional.empty();
        }
        return Exprs.match(sum.body(), Primitive.CONVERT)
                .flatMap(widened -> Exprs.match(widened.operand(0), Primitive.MULTIPLY))
                .filter(product -> integers.exactRange(product).isPresent())
                .flatMap(product -> factored(sum, product.operand(0), product.operand(1))
                        .or(() -> factored(sum, product.operand(1), product.operand(0))));
    }

    private static Optional<Expr> factored(Condense sum, Expr term, Expr factor) {
        if (factor.free().meets(sum.over())) {
            return Optional.empty();
        }
        Expr rest = sum.with(List.of(Exprs.convert(term, Atom.INT64)));
        return Optional.of(Exprs.multiply(rest, Exprs.convert(factor, Atom.INT64)));
    }
}
