package io.tilefuse.optimizer.rewrite;

import io.tilefuse.model.tree.Expr;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.List;
import java.util.Optional;

/** Applies the rules everywhere until none applies, and shares the subtrees that come out equal. */
public final class Rewriter extends BottomUp {
    private final Interner interner;
    private final List<Rule> rules;

    public Rewriter(Interner interner, ConstantFolder folder) {
        this(interner, rules(new Integers(), interner, folder));
    }

    Rewriter(Interner interner, List<Rule> rules) {
        this.interner = interner;
        this.rules = rules;
    }

    private static List<Rule> rules(Integers integers, Interner interner, ConstantFolder folder) {
        return List.of(
                new FoldConstants(folder),
                new PinLoneIndices(),
                new MergeConversions(),
                new CompareInFloat(),
                new DropRepeatedTests(),
                new DropImpliedNanTests(),
                new SquareByMultiplying(),
                new NormaliseCoordinates(integers),
                new ReadKnownCells(),
                new ReadOverviews(integers),
                new SettleBoundsTests(integers),
                new SettleWideComparisons(integers),
                new DropCoveredGuards(integers),
                new DropIdleAxes(),
                new UnrollSmallCondensers(Substitution.plain(interner)), // before the next two, which keep the loop
                new FactorOutOfSums(integers),
                new CondenseByGroups(integers, new FoldConstants(folder)));
    }

    @Override
    protected Expr change(Expr node) {

        for (Rule rule : rules) {
            Optional<Expr> changed = rule.apply(node);
            if (changed.isPresent()) {
                if (changed.get().type() != node.type()) {
                    throw new IllegalStateException(rule.getClass().getSimpleName() + " changed a type");
                }
                return apply(changed.get());
            }
        }
        return interner.share(node);
    }
}
