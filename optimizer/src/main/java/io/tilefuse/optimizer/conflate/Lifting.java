package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Blend;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.IndexSet;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.StatePart;
import io.tilefuse.model.tree.Tally;
import io.tilefuse.optimizer.analysis.Costs;
import io.tilefuse.optimizer.analysis.Integers;
import io.tilefuse.optimizer.rewrite.BottomUp;
import io.tilefuse.optimizer.rewrite.Interner;
import io.tilefuse.optimizer.rewrite.Substitution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Cuts a tree where its loops end. Each condenser, each array that was not fused, and each subtree that stays the same
 * along some loop around it becomes a <em>closed</em> array over just the indices that it depends on, and a read of
 * that array takes its place. So {@code marray p values a[p] - max_cells(a[p[0],*:*])} finds each row's maximum once.
 *
 * <p>A closed array's indices are renamed by their positions. Pieces that differ only in the names of their indices
 * thus become equal, and pieces over equal spaces can be put in one loop nest as they are.
 */
final class Lifting extends BottomUp {
    /** An invariant subtree that costs less than this is cheaper to compute again than to store and load. */
    private static final int HOISTED_COST = 4;

    private record Place(int position, long extent) {}

    private final Interner interner;
    private final boolean hoists;
    private final Substitution renaming;
    private final Integers integers;
    private final Costs costs = new Costs();
    private final Map<Place, Index> standardIndices = new HashMap<>();

    Lifting(Interner interner, Integers integers, boolean hoists) {
        this.interner = interner;
        this.integers = integers;
        this.hoists = hoists;
        this.renaming = Substitution.plain(interner);
    }

    @Override
    protected Expr change(Expr node) {
        if (node instanceof Condense condense) {
            if (condense.combiner() instanceof StatePart || condense.combiner() instanceof Blend) {
                return interner.share(ofAllResults(condense));
            }
            return interner.share(Read.of(close(condense, condense.free()), condense.free()));
        }
        if (node instanceof Read read && read.source() instanceof Marray array) {
            IndexSet used = array.body().free();
            Operands coordinates = Operands.of(used)
                    .map(index -> array.axes().contains(index)
                            ? read.operands().get(array.axes().indexOf(index))
                            : index);
            return interner.share(new Read(close(array.body(), used), coordinates));
        }
        if (node instanceof Read read && read.source() instanceof Tally tally) {
            List<Index> over = standard(tally.over());
            Operands renamed = tally.operands().map(operand -> renaming.apply(operand, tally.over(), over));
            return interner.share(new Read(new Tally(tally.reducer(), over, tally.groups(), renamed), read.operands()));
        }
        return interner.share(
                node instanceof Apply
                        ? node.with(node.operands().map(operand -> hoisted(operand, node.free())))
                        : node);
    }

    private Expr hoisted(Expr operand, IndexSet loops) {
        boolean invariant = hoists && operand.free().size() < loops.size();
        return invariant
                        && costs.of(operand) >= HOISTED_COST
                        && integers.affine(operand).isEmpty()
                ? interner.share(Read.of(close(operand, operand.free()), operand.free()))
                : operand;
    }

    /** The array of a lifted tree's values over these axes, which include all its free indices. */
    Marray close(Expr body, List<Index> axes) {
        List<Index> renamed = standard(axes);
        return Marray.blocking(renamed, renaming.apply(body, axes, renamed));
    }

    /**
     * A scan or a remap makes all of its results along axes of their own, whichever of them are read and in whatever
     * order. A scan's is its first, and a remap's are its last.
     */
    private Read ofAllResults(Condense condense) {
        List<Index> lanes = Operands.of(condense.values()).free().without(condense.over());
        List<Index> results = condense.combiner() instanceof Blend blend
                ? Index.over(blend.remapping().target())
                : List.of(new Index(condense.members().orElseThrow().results()));
        int position = condense.combiner() instanceof Blend ? lanes.size() : 0;
        List<Index> axes = new ArrayList<>(lanes);
        axes.addAll(position, results);
        List<Expr> place = new ArrayList<>(lanes);
        place.addAll(position, condense.place());
        Expr ofAll = condense.with(
                Stream.concat(condense.values().stream(), results.stream()).toList());
        return Read.of(close((Condense) ofAll, axes), place);
    }

    private Marray close(Condense condense, List<Index> axes) {
        List<Index> loops = new ArrayList<>(axes);
        loops.addAll(condense.over());
        List<Index> renamed = standard(loops);
        int kept = axes.size();
        Operands operands = condense.operands().map(operand -> renaming.apply(operand, loops, renamed));
        Expr closed = interner.share(new Condense(
                condense.combiner(), List.copyOf(renamed.subList(kept, renamed.size())), condense.members(), operands));
        return Marray.blocking(renamed.subList(0, kept), closed);
    }

    private List<Index> standard(List<Index> indices) {
        List<Index> renamed = new ArrayList<>();
        for (Index index : indices) {
            renamed.add(standardIndices.computeIfAbsent(
                    new Place(renamed.size(), index.extent()), place -> new Index(place.extent())));
        }
        return renamed;
    }
}
