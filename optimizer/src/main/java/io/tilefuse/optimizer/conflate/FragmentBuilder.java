package io.tilefuse.optimizer.conflate;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Apply;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Operands;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Reducer;
import io.tilefuse.model.tree.Source;
import io.tilefuse.optimizer.analysis.Affine;
import io.tilefuse.optimizer.analysis.Integers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** Writes the pieces of one loop nest as a program, and takes their values, bounds and sources out of it. */
final class FragmentBuilder {
    /** Reads that are not affine share a gather if they agree in these. */
    private record Places(Operands coordinates, Domain needed) {}

    private final Conflation conflation;
    private final Integers integers;
    private final List<LoopOutput> pieces;
    private final List<Index> axes;

    private final Set<Expr> nodes = new LinkedHashSet<>();
    private final Map<Places, List<Source>> gathered = new HashMap<>();
    private final Map<Places, Gather> gathers = new HashMap<>();
    private final Map<Expr, Integer> stepOf = new HashMap<>();

    private final List<Step> steps = new ArrayList<>();
    private final List<Access> inputs = new ArrayList<>();
    private final List<Linear> ramps = new ArrayList<>();
    private final List<Long> arguments = new ArrayList<>();

    FragmentBuilder(Conflation conflation, Integers integers, List<LoopOutput> pieces) {
        this.conflation = conflation;
        this.integers = integers;
        this.pieces = pieces;
        this.axes = pieces.get(0).loops().axes();
    }

    Fragment build() {
        List<Expr> roots =
                pieces.stream().flatMap(piece -> piece.trees().stream()).toList();
        roots.forEach(this::collect);
        NeededRegions needed = new NeededRegions(axes, List.copyOf(nodes), roots);
        for (Expr node : nodes) {
            if (node instanceof Read read && affineMap(read).isEmpty()) {
                needed.of(read)
                        .ifPresent(region -> gathered.computeIfAbsent(
                                        new Places(read.operands(), region), places -> new ArrayList<>())
                                .add(read.source()));
            }
        }
        for (Expr node : nodes) {
            stepOf.put(node, add(step(node, needed)));
        }
        List<Sink> sinks = pieces.stream().map(this::sink).toList();
        long[] values = arguments.stream().mapToLong(Long::longValue).toArray();
        return new Fragment(
                Index.space(axes),
                pieces.get(0).loops().result(),
                pieces.get(0).loops().grouping(),
                new Program(steps, sinks),
                inputs,
                ramps,
                values);
    }

    private void collect(Expr node) {
        if (node instanceof Constant || nodes.contains(node)) {
            return;
        }
        if (node instanceof Apply && ramp(node).isEmpty()) {
            node.operands().forEach(this::collect);
        }
        nodes.add(node);
    }

    private Step step(Expr node, NeededRegions needed) {
        Optional<Affine> ramp = ramp(node);
        if (ramp.isPresent()) {
            ramps.add(ramp.get().over(axes));
            return new Step.Ramp(node.type(), ramps.size() - 1);
        }
        if (node instanceof Apply apply) {
            return new Step.Operation(
                    apply.type(),
                    apply.primitive(),
                    apply.operands().stream().map(this::use).toList());
        }
        Optional<Domain> region = needed.of(node);
        if (region.isEmpty()) {
            return argument(Constant.zero(node.type()));
        }
        inputs.add(access((Read) node, region.get()));
        return new Step.Input(node.type(), inputs.size() - 1);
    }

    private Optional<Affine> ramp(Expr node) {
        boolean coordinate = node.type() == Atom.LONG || node.type() == Atom.INT64;
        return coordinate && !node.free().isEmpty() ? integers.affine(node) : Optional.empty();
    }

    private Optional<List<Linear>> affineMap(Read read) {
        List<Linear> map = read.operands().stream()
                .flatMap(each -> integers.affine(each).stream())
                .map(form -> form.over(axes))
                .toList();
        return map.size() == read.operands().size() ? Optional.of(map) : Optional.empty();
    }

    private Access access(Read read, Domain needed) {
        Places places = new Places(read.operands(), needed);
        List<Source> sources = gathered.get(places);
        if (sources == null) {
            return new Access(conflation.supply(read.source()), affineMap(read).orElseThrow(), needed);
        }
        List<Index> used = axes.stream().filter(read.free()::contains).toList();
        Gather gather = gathers.computeIfAbsent(places, first -> conflation.gather(used, read.operands(), sources));
        return new Access(
                new Supply.Output(gather, sources.indexOf(read.source())), Conflation.positions(used, axes), needed);
    }

    private Sink sink(LoopOutput piece) {
        int value = use(piece.value());
        if (piece.combiner().isEmpty()) {
            return new Sink.Store(value);
        }
        Reducer reducer = (Reducer) piece.combiner().get();
        return piece.key().isPresent()
                ? new Sink.Scatter(value, reducer, use(piece.key().get()))
                : new Sink.Reduce(value, reducer);
    }

    /** Each use of a constant has a slot of its own. Else two thresholds that happen to be equal would change the program. */
    private int use(Expr node) {
        return node instanceof Constant constant ? add(argument(constant)) : Objects.requireNonNull(stepOf.get(node));
    }

    private Step argument(Constant constant) {
        arguments.add(constant.bits());
        return new Step.Argument(constant.type(), arguments.size() - 1);
    }

    private int add(Step step) {
        StopSignal.check();
        steps.add(step);
        return steps.size() - 1;
    }
}
