package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Reducer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Takes out of a condenser the axes that its body ignores. A sum is multiplied by their size instead. */
final class DropIdleAxes implements Rule {
    @Override
    public Optional<Expr> apply(Expr expr) {
        if (!(expr instanceof Condense condense) || !condense.isPlain() || condense.reducer() == Reducer.PRODUCT) {
            return Optional.empty();
        }
        Map<Boolean, List<Index>> used = condense.over().stream()
                .collect(Collectors.partitioningBy(condense.body().free()::contains));
        List<Index> busy = used.getOrDefault(true, List.of());
        long repeats = Index.space(used.getOrDefault(false, List.of())).cells();
        if (busy.size() == condense.over().size() || repeats == Long.MAX_VALUE) {
            return Optional.empty();
        }
        Expr rest = Condense.of(condense.reducer(), busy, condense.body());
        return Optional.of(
                condense.reducer() == Reducer.SUM && repeats > 1
                        ? Exprs.multiply(rest, Exprs.convert(Constant.index(repeats), rest.type()))
                        : rest);
    }
}
