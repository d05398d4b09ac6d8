package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import java.util.Optional;

/** Turns an index that has only one value into 0. */
final class PinLoneIndices implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        return expr instanceof Index index && index.extent() == 1 ? Optional.of(Constant.index(0)) : Optional.empty();
    }
}
