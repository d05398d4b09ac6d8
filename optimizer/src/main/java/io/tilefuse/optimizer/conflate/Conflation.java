package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Blend;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Members;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Source;
import io.tilefuse.model.tree.Windows;
import io.tilefuse.optimizer.analysis.Integers;
import io.tilefuse.optimizer.rewrite.Interner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Makes the stages of one plan. Each closed array gets its stage once, however many others read it. */
public final class Conflation {
    private final Integers integers = new Integers();
    private final Lifting lifting;
    private final Map<Source, Supply> supplies = new HashMap<>();
    private final List<Expr> outputs;
    private final SharedScans siblings;

    private Conflation(List<Expr> trees, Interner interner, boolean optimized) {
        lifting = new Lifting(interner, integers, optimized);
        outputs = trees.stream().map(lifting::apply).toList();
        siblings = new SharedScans(optimized ? outputs : List.of());
    }

    /** The fragment that stores each of the trees at every point of the axes. Through its inputs it holds the rest. */
    public static Fragment of(List<Index> axes, List<Expr> trees, Interner interner, boolean optimized) {
        Conflation conflation = new Conflation(trees, interner, optimized);
        return conflation.fragment(conflation.outputs.stream()
                .map(tree -> LoopOutput.stored(axes, tree))
                .toList());
    }

    private Fragment fragment(List<LoopOutput> pieces) {
        return new FragmentBuilder(this, integers, pieces).build();
    }

    Supply supply(Source source) {
        if (source instanceof Leaf leaf) {
            return new Supply.Given(leaf);
        }
        if (!supplies.containsKey(source)) {
            List<Source> group = siblings.of(source);
            List<LoopOutput> pieces = group.stream().map(LoopOutput::of).toList();
            Stage stage = switch (pieces.get(0).loops().job()) {
                case STORE, REDUCE, SCATTER -> fragment(pieces);
                case RANK -> ranking(pieces);
                case SCAN -> scan(pieces);
                case REMAP -> remap(pieces);
            };
            for (int n = 0; n < group.size(); n++) {
                supplies.put(group.get(n), new Supply.Output(stage, n));
            }
        }
        return Objects.requireNonNull(supplies.get(source));
    }

    private Scan scan(List<LoopOutput> pieces) {
        LoopOutput.Loops loops = pieces.get(0).loops();
        List<Index> swept = new ArrayList<>(loops.axes());
        swept.set(0, swept.remove(swept.size() - 1));
        ScanState state = new ScanState(pieces);
        Members members = loops.members().orElseThrow();
        return new Scan(
                Index.space(loops.axes()),
                loops.result(),
                members,
                fed(state.values(), swept, loops),
                state.routines(members instanceof Windows));
    }

    private Remap remap(List<LoopOutput> pieces) {
        LoopOutput.Loops loops = pieces.get(0).loops();
        List<Index> ofSource = new ArrayList<>(loops.axes());
        int kept = loops.result().dimension();
        ofSource.subList(kept - 2, kept).clear();
        return new Remap(
                Index.space(loops.axes()),
                loops.result(),
                (Blend) pieces.get(0).combiner().orElseThrow(),
                fed(pieces.stream().map(LoopOutput::value).toList(), ofSource, loops));
    }

    /** The reads of one fragment that stores some trees over some of a stage's loops. */
    private List<Access> fed(List<Expr> trees, List<Index> axes, LoopOutput.Loops loops) {
        Fragment values = fragment(
                trees.stream().map(tree -> LoopOutput.stored(axes, tree)).toList());
        return IntStream.range(0, trees.size())
                .mapToObj(n -> new Access(
                        new Supply.Output(values, n), positions(axes, loops.axes()), Index.space(loops.axes())))
                .toList();
    }

    private Ranking ranking(List<LoopOutput> pieces) {
        LoopOutput piece = pieces.get(0);
        LoopOutput.Loops loops = piece.loops();
        List<Index> used = new ArrayList<>(loops.axes());
        loops.grouping().ifPresent(grouping -> used.remove(grouping.groupAxis()));
        used.sort(Comparator.comparingInt(axis -> depth(piece.value(), axis)));
        Domain space = Index.space(loops.axes());
        Access values = new Access(supply(lifting.close(piece.value(), used)), positions(used, loops.axes()), space);
        return new Ranking(
                space,
                loops.result(),
                loops.grouping(),
                values,
                pieces.stream()
                        .map(each -> (OrderStatistic) each.combiner().orElseThrow())
                        .toList());
    }

    /** The stage that reads several sources at the same coordinates, which depend on exactly these axes. */
    Gather gather(List<Index> axes, List<Expr> coordinates, List<Source> sources) {
        Domain space = Index.space(axes);
        List<Access> places = new ArrayList<>();
        for (Expr coordinate : coordinates) {
            List<Index> used = axes.stream().filter(coordinate.free()::contains).toList();
            places.add(new Access(supply(lifting.close(coordinate, used)), positions(used, axes), space));
        }
        return new Gather(
                space,
                places,
                coordinates.stream().map(integers::range).toList(),
                sources.stream().map(this::supply).toList());
    }

    /** The index map that picks some of a loop nest's axes. */
    static List<Linear> positions(List<Index> picked, List<Index> axes) {
        return picked.stream()
                .map(index -> Linear.axis(axes.indexOf(index), axes.size()))
                .toList();
    }

    /** The last axis that an index moves along in any array that a lifted tree reads. Values in that order need no transposing. */
    private static int depth(Expr tree, Index index) {
        return SharedScans.reads(List.of(tree)).stream()
                .flatMapToInt(read -> IntStream.range(0, read.operands().size())
                        .filter(axis -> read.operands().get(axis).free().contains(index)))
                .max()
                .orElse(-1);
    }
}
