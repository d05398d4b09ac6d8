package io.tilefuse.optimizer;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.optimizer.conflate.Conflation;
import io.tilefuse.optimizer.rewrite.ConstantFolder;
import io.tilefuse.optimizer.rewrite.Faults;
import io.tilefuse.optimizer.rewrite.Interner;
import io.tilefuse.optimizer.rewrite.Rewriter;
import io.tilefuse.optimizer.rewrite.Substitution;
import java.util.ArrayList;
import java.util.List;

/** The way from operator trees to a plan. */
public final class Pipeline {
    private final ConstantFolder folder;
    private final boolean optimized;

    /** With {@code optimized} false nothing is rewritten or fused, and each operator is a stage of its own. */
    public Pipeline(ConstantFolder folder, boolean optimized) {
        this.folder = folder;
        this.optimized = optimized;
    }

    /**
     * The plan of an array whose channels are these trees over these indices.
     *
     * @param masked the channels that have one more output, which tells where they have a value
     */
    public Plan plan(CellType type, Domain domain, List<Index> indices, List<Expr> outputs, List<Integer> masked) {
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
        Fragment root = Conflation.of(indices, canFail ? trees : trees.subList(0, outputs.size()), interner, optimized);
        return new Plan(type, domain, root, masked, canFail ? faults.errors() : List.of());
    }
}
