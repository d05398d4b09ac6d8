package io.tilefuse.optimizer.conflate;

import io.tilefuse.model.tree.Blend;
import io.tilefuse.model.tree.Combiner;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Source;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Groups the closed arrays that can share one scan: they have the same loops, read something in common, and lie
 * equally far above the leaves, so that none waits for another. The bands of a struct are such a group, and so are a
 * mean's sum and count. Order statistics go together only if they are of the same values.
 */
final class SharedScans {
    private static final int MOST_MEMBERS = 64;

    private record Kind(LoopOutput.Loops loops, int level, Operands ranked, Optional<Combiner> blend) {}

    private record Group(List<Source> members, Set<Object> reads) {}

    private final Map<Source, Integer> levels = new HashMap<>();
    private final Map<Kind, List<Group>> groups = new HashMap<>();
    private final Map<Source, List<Source>> groupOf = new HashMap<>();

    /** Groups everything that the lifted trees read. */
    SharedScans(List<Expr> trees) {
        sourcesOf(trees).forEach(this::level);
    }

    /** The sources computed together with this one, itself included. */
    List<Source> of(Source source) {
        return groupOf.getOrDefault(source, List.of(source));
    }

    private int level(Source source) {
        if (source instanceof Leaf) {
            return 0;
        }
        Integer known = levels.get(source);
        if (known != null) {
            return known;
        }
        LoopOutput piece = LoopOutput.of(source);
        int level = 1;
        Set<Object> reads = new HashSet<>();
        for (Source input : sourcesOf(piece.trees())) {
            level = Math.max(level, 1 + level(input));
            reads.add(origin(input));
        }
        levels.put(source, level);
        boolean ranks = piece.loops().job() == LoopOutput.Job.RANK;
        Kind kind = new Kind(
                piece.loops(),
                level,
                Operands.of(ranks ? piece.values() : List.<Expr>of()),
                piece.combiner().filter(Blend.class::isInstance));
        join(source, groups.computeIfAbsent(kind, first -> new ArrayList<>()), reads, ranks);
        return level;
    }

    private void join(Source source, List<Group> candidates, Set<Object> reads, boolean always) {
        Group group = candidates.stream()
                .filter(each ->
                        always || (each.members().size() < MOST_MEMBERS && !Collections.disjoint(each.reads(), reads)))
                .findFirst()
                .orElseGet(() -> new Group(new ArrayList<>(), new HashSet<>()));
        if (group.members().isEmpty()) {
            candidates.add(group);
        }
        group.members().add(source);
        group.reads().addAll(reads);
        groupOf.put(source, group.members());
    }

    /** What has to be fetched or computed for a source to be read. It is the same for all channels of an array. */
    private Object origin(Source source) {
        if (source instanceof Leaf.Values values) {
            return values.array();
        }
        return source instanceof Leaf.Presence presence
                ? presence.array()
                : of(source).get(0);
    }

    private static List<Source> sourcesOf(List<Expr> trees) {
        return reads(trees).stream().map(Read::source).distinct().toList();
    }

    /** The reads in some trees, but not those within the arrays that they read. */
    static List<Read> reads(List<Expr> trees) {
        List<Read> reads = new ArrayList<>();
        Set<Expr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Expr> waiting = new ArrayDeque<>(trees);
        while (!waiting.isEmpty()) {
            Expr node = waiting.remove();
            if (seen.add(node)) {
                waiting.addAll(node.operands());
                if (node instanceof Read read) {
                    reads.add(read);
                }
            }
        }
        return reads;
    }
}
