package io.tilefuse.engine.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.task.ReadRegion;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.SlideRunner;
import io.tilefuse.engine.task.Sweep;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.Supply;
import io.tilefuse.model.space.Domain;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiFunction;

/** Bounds inference over a whole plan: which region of each stage the result needs, and how it is read. */
final class Demand {
    /** A result this small is cheap to keep, and computing it ahead spreads even a single block over all threads. */
    private static final long SMALL_BYTES = 4 << 20;

    /** Pipelined stages call each other, so their depth is that of a worker's stack. */
    private static final int DEEPEST_PIPELINE = 32;

    private final Map<Stage, Domain> regions = new HashMap<>();
    private final Map<Stage, List<Domain>> computed = new HashMap<>();
    private final Map<Stage, Stage> onlyReader = new HashMap<>();
    private final Set<Stage> reread = new HashSet<>();
    /** Stages that are wanted in several boxes. What feeds them is pipelined, so that the gaps are not computed. */
    private final Set<Stage> gapped = new HashSet<>();

    private final Map<Stage, Integer> depths = new HashMap<>();

    /**
     * The stages are in the order of {@link Plan#stages}, and the region is the last one's.
     *
     * @param missing the boxes of a stage's space that have to be computed for a region of it. It is asked once.
     */
    Demand(List<Stage> stages, Domain region, Resources resources, BiFunction<Stage, Domain, List<Domain>> missing) {
        regions.put(stages.get(stages.size() - 1), region);
        for (int n = stages.size() - 1; n >= 0; n--) {
            Stage stage = stages.get(n);
            if (stage instanceof Scan scan && !scan.condenses() && isPipelined(scan) && !isSwept(scan, resources)) {
                reread.add(scan);
            }
            List<Domain> boxes =
                    of(stage).map(wanted -> missing.apply(stage, wanted)).orElse(List.of());
            computed.put(stage, boxes);
            if (boxes.size() > 1 || (isPipelined(stage) && isReadWithGaps(stage))) {
                gapped.add(stage);
            }
            boxes.stream().reduce(Domain::hull).ifPresent(space -> passDown(stage, space));
        }
    }

    /** Absent if nothing of the stage is needed. */
    Optional<Domain> of(Stage stage) {
        return Optional.ofNullable(regions.get(stage));
    }

    /** The boxes of the stage's space that have to be computed. */
    List<Domain> boxesOf(Stage stage) {
        return computed.getOrDefault(stage, List.of());
    }

    /** The stage whose tasks compute this one, if it is pipelined. */
    Optional<Stage> pipelinedInto(Stage stage) {
        return Optional.ofNullable(onlyReader.get(stage)).filter(reader -> isPipelined(stage));
    }

    /** Whether the stage is better computed by the tasks that read it than kept. */
    boolean isPipelined(Stage stage) {
        return onlyReader.containsKey(stage)
                && !reread.contains(stage)
                && (bytes(stage) > SMALL_BYTES || (isReadWithGaps(stage) && !stage.condenses()))
                && depths.getOrDefault(stage, 0) < DEEPEST_PIPELINE;
    }

    /** Whether the readers of a rolling or running scan would let each of its blocks go on from the one before. */
    private boolean isSwept(Scan scan, Resources resources) {
        boolean allCursorsFit =
                SlideRunner.cursorBytes(scan, of(scan).orElseThrow()) <= (double) SlideRunner.cursorBytes(resources);
        return resources.offload().isEmpty() && isReadForwards(scan, 0, allCursorsFit);
    }

    /** A reader that condenses the axis finishes one column before the next. One that keeps it needs them all at once. */
    private boolean isReadForwards(Stage stage, int axis, boolean allCursorsFit) {
        Stage reader = Objects.requireNonNull(onlyReader.get(stage));
        List<Access> reads = reader.inputs().stream()
                .filter(read -> read.supply() instanceof Supply.Output output
                        && output.stage().equals(stage))
                .toList();
        OptionalInt along = Sweep.axisOf(reader, reads.get(0), axis);
        if (along.isEmpty()
                || reads.stream()
                                .map(read -> read.image(reader.space()))
                                .distinct()
                                .count()
                        > 1
                || reads.stream()
                        .anyMatch(read -> !Sweep.axisOf(reader, read, axis).equals(along))) {
            return false;
        }
        if (reader instanceof Scan scan) {
            return along.getAsInt() == scan.kept()
                    && (scan.condenses() || !isPipelined(scan) || isReadForwards(scan, 0, allCursorsFit));
        }
        return reader.asFragment().isPresent()
                && (along.getAsInt() >= reader.kept()
                        || (isPipelined(reader)
                                ? isReadForwards(reader, along.getAsInt(), allCursorsFit)
                                : allCursorsFit));
    }

    private boolean isReadWithGaps(Stage stage) {
        return gapped.contains(onlyReader.get(stage));
    }

    double bytes(Stage stage) {
        return (double) of(stage).map(Domain::cells).orElse(0L) * Atom.bytesOf(stage.outputTypes());
    }

    private void passDown(Stage reader, Domain space) {
        for (ReadRegion read : ReadRegion.of(reader, space)) {
            if (read.supply() instanceof Supply.Output output) {
                read.cells()
                        .ifPresent(region -> need(
                                output.stage(),
                                region,
                                reader,
                                read.gathered() || reader.points(space) / 2 >= region.cells()));
            }
        }
    }

    private void need(Stage stage, Domain region, Stage reader, boolean repeatedly) {
        boolean scatters = stage.kept() < stage.domain().dimension();
        // Halos multiply: down a pipeline of stencils, each level would ask the next for several blocks for each of its
        // own.
        boolean haloInPipeline = isPipelined(reader) && !region.equals(regions.getOrDefault(stage, region));
        regions.merge(stage, scatters ? stage.domain() : region, Domain::hull);
        if (repeatedly
                || scatters
                || haloInPipeline
                || !onlyReader.computeIfAbsent(stage, first -> reader).equals(reader)) {
            reread.add(stage);
        }
        depths.put(stage, isPipelined(reader) ? depths.getOrDefault(reader, 0) + 1 : 0);
    }
}
