package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.jit.ScalarFolding;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Linear;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Summary;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the index's summaries tell about a fragment on one box, before any tile is read.
 *
 * <p>It runs the program once on {@link ValueRange} instead of numbers. A test that comes out the same throughout the box
 * makes whatever feeds it irrelevant, so those tiles need not be read. A condenser whose value turns out constant, or
 * to be a whole tile's own cells, needs no kernel at all.
 */
final class Pruning {
    private final Fragment fragment;
    private final List<Step> steps;
    private final List<Feed> feeds;
    private final @Nullable TileRef[] tiles;
    private final Domain box;
    private final ValueRange[] known;

    /** Each input lies in its tile throughout the box, or has none and is zero. */
    Pruning(Fragment fragment, long[] arguments, List<Feed> feeds, @Nullable TileRef[] tiles, Domain box) {
        this.fragment = fragment;
        this.steps = fragment.program().steps();
        this.feeds = feeds;
        this.tiles = tiles;
        this.box = box;
        this.known = new ValueRange[steps.size()];
        for (int n = 0; n < known.length; n++) {
            Step step = steps.get(n);
            if (step instanceof Step.Operation operation) {
                Atom operandType = steps.get(
                                operation.operands().get(operation.operands().size() - 1))
                        .type();
                known[n] = ValueRange.of(operation, operandType, known);
            } else if (step instanceof Step.Argument argument) {
                known[n] = ValueRange.exactly(step.type(), arguments[argument.slot()]);
            } else if (step instanceof Step.Ramp ramp) {
                Linear value = fragment.ramps().get(ramp.slot());
                known[n] =
                        ValueRange.between(step.type(), (double) value.least(box), (double) value.greatest(box), false);
            } else {
                known[n] = input(((Step.Input) step).slot());
            }
        }
    }

    private ValueRange input(int slot) {
        Feed feed = feeds.get(slot);
        TileRef tile = tiles[slot];
        Atom type = feed.type();
        OptionalLong constant = tile == null ? OptionalLong.of(0) : feed.constantIn(tile);
        if (constant.isPresent()) {
            return ValueRange.exactly(type, constant.getAsLong());
        }
        if (tile == null || feed.isMask() || tile.summaries().isEmpty()) {
            return ValueRange.of(type);
        }
        Summary summary = tile.summaries().get(feed.channel());
        double lo = type.toDouble(summary.min());
        double hi = type.toDouble(summary.max());
        boolean holes = summary.count() < tile.box().cells();
        return ValueRange.between(type, holes ? Math.min(lo, 0) : lo, holes ? Math.max(hi, 0) : hi, summary.nans() > 0)
                .asInput(slot);
    }

    ValueRange output(int n) {
        return known[fragment.program().sinks().get(n).value()];
    }

    ValueRange step(int place) {
        return known[place];
    }

    /** For each input whose cells make no difference, a value that can stand for them all. */
    Map<Integer, Channel> standIns() {
        boolean[] matters = new boolean[steps.size()];
        for (Sink sink : fragment.program().sinks()) {
            matters[sink.value()] = true;
            if (sink instanceof Sink.Scatter scatter) {
                matters[scatter.key()] = true;
            }
        }
        Map<Integer, Channel> standIns = new HashMap<>();
        for (int n = steps.size() - 1; n >= 0; n--) {
            if (steps.get(n) instanceof Step.Operation operation && matters[n] && !known[n].isConstant()) {
                ValueRange first = known[operation.operands().get(0)];
                int untaken =
                        operation.primitive() == Primitive.SELECT && first.isConstant() ? (first.isTrue() ? 2 : 1) : -1;
                for (int operand = 0; operand < operation.operands().size(); operand++) {
                    matters[operation.operands().get(operand)] |= operand != untaken;
                }
            } else if (steps.get(n) instanceof Step.Input input && !matters[n]) {
                standIns.put(
                        input.slot(),
                        Channel.filled(input.type(), 1, input.type().fromDouble(known[n].lo())));
            }
        }
        return standIns;
    }

    /** Condenses the box into one cell of the state, if that can be done for every output without a kernel. */
    boolean condenseInto(Tile state, int cell) {
        List<Sink> sinks = fragment.program().sinks();
        long[] results = new long[sinks.size()];
        for (int n = 0; n < results.length; n++) {
            Channel output = state.channel(n);
            OptionalLong part = sinks.get(n) instanceof Sink.Reduce reduce
                    ? condensed(reduce, output.type(), output.get(cell))
                    : OptionalLong.empty();
            if (part.isEmpty()) {
                return false;
            }
            results[n] = ScalarFolding.apply(
                    ((Sink.Reduce) sinks.get(n)).reducer().step(),
                    output.type(),
                    output.type(),
                    output.get(cell),
                    part.getAsLong());
        }
        for (int n = 0; n < results.length; n++) {
            state.channel(n).set(cell, results[n]);
        }
        return true;
    }

    private OptionalLong condensed(Sink.Reduce sink, Atom type, long soFar) {
        ValueRange value = known[sink.value()];
        if (value.isConstant() && sink.reducer() == Reducer.SUM) {
            return OptionalLong.of(
                    type.isFloating()
                            ? type.fromDouble(value.lo() * (double) box.cells())
                            : type.fromDouble(value.lo()) * box.cells());
        }
        Optional<Summary> whole = wholeTile(value);
        if (sink.reducer() == Reducer.SUM) {
            boolean sameKind =
                    whole.isPresent() && feeds.get(value.input()).type().isFloating() == type.isFloating();
            return sameKind ? OptionalLong.of(whole.get().sum()) : OptionalLong.empty();
        }
        if (sink.reducer() == Reducer.PRODUCT
                || value.mayBeNan()
                || (type == Atom.INT64 && value.hi() - value.lo() > 0x1p53)) {
            return OptionalLong.empty();
        }
        double best = sink.reducer() == Reducer.MAX ? value.hi() : value.lo();
        int order = Double.compare(best, type.toDouble(soFar));
        boolean beaten = sink.reducer() == Reducer.MAX ? order <= 0 : order >= 0;
        return beaten || value.isConstant() || whole.isPresent()
                ? OptionalLong.of(type.fromDouble(best))
                : OptionalLong.empty();
    }

    /** The summary of the tile whose cells the value takes in this box, if it takes each of them exactly once. */
    private Optional<Summary> wholeTile(ValueRange value) {
        TileRef tile = value.input() < 0 ? null : tiles[value.input()];
        if (tile == null || tile.box().cells() != box.cells()) {
            return Optional.empty();
        }
        Access read = fragment.inputs().get(value.input());
        Set<Integer> loops = new HashSet<>();
        for (int axis = 0; axis < read.coordinates().size(); axis++) {
            OptionalInt loop = read.coordinates().get(axis).mainAxis(box);
            if (loop.isPresent()
                    && (!loops.add(loop.getAsInt())
                            || box.extent(loop.getAsInt()) != tile.box().extent(axis))) {
                return Optional.empty();
            }
        }
        boolean covers = read.image(box).equals(tile.box());
        return covers
                ? Optional.of(tile.summaries().get(feeds.get(value.input()).channel()))
                : Optional.empty();
    }
}
