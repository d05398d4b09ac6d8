package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.StageVisitor;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Bounds inference for one stage: a region of a supply that a box of the stage's space may read.
 *
 * @param region may reach beyond the supply's domain, since finding a cell absent is a read too
 * @param gathered whether the places are computed, so that any may be read many times, or not at all
 */
public record ReadRegion(Supply supply, Domain region, boolean gathered) {
    /** One for each of the stage's inputs and sources that the box reads at all. */
    public static List<ReadRegion> of(Stage stage, Domain box) {
        List<ReadRegion> reads = new ArrayList<>();
        for (Access input : stage.inputs()) {
            box.intersection(input.needed())
                    .ifPresent(part -> reads.add(new ReadRegion(input.supply(), input.image(part), false)));
        }
        reads.addAll(stage.accept(new Gathered(box)));
        return reads;
    }

    /** The part of the region that the supply has. */
    public Optional<Domain> cells() {
        return region.intersection(supply.domain());
    }

    /** What a stage reads beside its inputs. */
    private record Gathered(Domain box) implements StageVisitor<List<ReadRegion>> {
        @Override
        public List<ReadRegion> fragment(Fragment fragment) {
            return List.of();
        }

        @Override
        public List<ReadRegion> gather(Gather gather) {
            Domain reach = reach(gather, box);
            return gather.sources().stream()
                    .map(source -> new ReadRegion(source, reach, true))
                    .toList();
        }

        @Override
        public List<ReadRegion> ranking(Ranking ranking) {
            return List.of();
        }

        @Override
        public List<ReadRegion> scan(Scan scan) {
            return List.of();
        }

        @Override
        public List<ReadRegion> remap(Remap remap) {
            return List.of();
        }
    }

    /** The places that a box of a gather's space may lead to. */
    static Domain reach(Gather gather, Domain box) {
        long[] lo = new long[gather.ranges().size()];
        long[] hi = new long[lo.length];
        for (int axis = 0; axis < lo.length; axis++) {
            Interval anywhere = gather.ranges().get(axis);
            ValueRange here = rangeOf(gather.inputs().get(axis), box);
            lo[axis] = asCoordinate(Math.max(anywhere.lo(), (long) here.lo()));
            hi[axis] = asCoordinate(Math.min(anywhere.hi(), (long) here.hi()));
        }
        return Domain.of(lo, hi);
    }

    /** A coordinate that is computed from the position alone, as a frame's or a scale's is, has tighter bounds in a box. */
    private static ValueRange rangeOf(Access coordinate, Domain box) {
        if (!(coordinate.supply() instanceof Supply.Output output)) {
            return ValueRange.of(Atom.INT64);
        }
        return output.stage()
                .asFragment()
                .filter(fragment -> fragment.inputs().isEmpty() && !fragment.condenses())
                .map(fragment -> new Pruning(
                                fragment, fragment.arguments(), List.of(), new TileRef[0], coordinate.image(box))
                        .output(output.channel()))
                .orElseGet(() -> ValueRange.of(Atom.INT64));
    }

    private static long asCoordinate(long bound) {
        return Math.max(-Domain.MOST_COORDINATE, Math.min(Domain.MOST_COORDINATE, bound));
    }
}
