package io.tilefuse.optimizer;

import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.optimizer.bind.Planning;
import io.tilefuse.optimizer.conflate.Conflation;
import io.tilefuse.optimizer.contract.Environment;
import io.tilefuse.optimizer.rewrite.ConstantFolder;
import io.tilefuse.optimizer.rewrite.Faults;
import io.tilefuse.optimizer.rewrite.Interner;
import io.tilefuse.optimizer.rewrite.Rewriter;
import io.tilefuse.optimizer.rewrite.Substitution;
import io.tilefuse.optimizer.value.Cells;
import io.tilefuse.optimizer.value.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The way from bound cells to a plan. */
final class Pipeline implements Planning {
    private final ConstantFolder folder;
    private final boolean optimized;

    Pipeline(Environment environment, boolean optimized) {
        this.folder = environment::fold;
        this.optimized = optimized;
    }

    @Override
    public Plan shown(Cells cells) {
        return cells.cell().nullFill()
                ? withHoles(cells)
                : plan(cells, cells.cell().filled().values(), List.of());
    }

    @Override
    public Plan withHoles(Cells cells) {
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

    private Plan plan(Cells cells, List<Expr> outputs, List<Integer> masked) {
        Faults faults = new Faults();
        List<Expr> trees = new ArrayList<>(outputs);
        trees.add(faults.ofAny(outputs)); // first, so that no rewrite can change what fails
        trees = faults.unchecked(trees);
        Interner interner = new Interner();
        if (optimized) {
            Substitution pushDown = Substitution.fusing(interner);
            Rewriter rewriter = new Rewriter(interner, folder); // second: its rules need the final coordinates
            trees = trees.stream()
                    .map(tree -> rewriter.apply(pushDown.apply(tree, List.of(), List.of())))
                    .toList();
        }
        boolean canFail = !trees.get(outputs.size()).equals(Faults.NONE);
        Fragment root =
                Conflation.of(cells.indices(), canFail ? trees : trees.subList(0, outputs.size()), interner, optimized);
        return new Plan(cells.type(), cells.domain(), root, masked, canFail ? faults.errors() : List.of());
    }
}
