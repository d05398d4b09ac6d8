package io.tilefuse.binder.bind;

import io.tilefuse.binder.contract.Environment;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.optimizer.Pipeline;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Turns bound cells into a plan: it chooses the trees to compute, and hands them to the optimizer. */
public final class CellPlanner {
    private final Pipeline pipeline;

    public CellPlanner(Environment environment, boolean optimized) {
        this.pipeline = new Pipeline(environment::fold, optimized);
    }

    /** For output, where a hole shows the fill value, and so stays a hole if that is null. */
    public Plan shown(BoundCells cells) {
        return cells.cell().nullFill()
                ? withHoles(cells)
                : plan(cells, cells.cell().filled().values(), List.of());
    }

    /** For storage, where holes stay holes. */
    public Plan withHoles(BoundCells cells) {
        List<Lane> lanes = cells.cell().settled().lanes();
        List<Integer> masked = IntStream.range(0, lanes.size())
                .filter(n -> lanes.get(n).mayBeMissing())
                .boxed()
                .toList();
        List<Expr> trees = new ArrayList<>();
        lanes.forEach(lane -> trees.add(lane.orElse(Constant.zero(lane.value().type()))));
        masked.forEach(n -> trees.add(Exprs.not(lanes.get(n).missing())));
        return plan(cells, trees, masked);
    }

    private Plan plan(BoundCells cells, List<Expr> outputs, List<Integer> masked) {
        return pipeline.plan(cells.type(), cells.domain(), cells.indices(), outputs, masked);
    }
}
