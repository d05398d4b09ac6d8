package io.tilefuse.engine.link;

import io.tilefuse.api.Overlap;
import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.ingest.cube.FileCoverage;
import io.tilefuse.ingest.cube.VariableLayout;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Adds files to a link without reading the headers of those that it has. That is sound only if no two files would have
 * to be compared, and if none of the old files has changed.
 */
final class LinkMerge {
    private final CubePlan plan;

    private final int channels;

    /** For each axis, how far its old indices move, by the first index of each run. */
    private final List<NavigableMap<Long, Relocation.Run>> moves = new ArrayList<>();

    /** @param plan joins the fresh files to the linked array */
    LinkMerge(CubePlan plan) {
        this.plan = plan;

        channels = plan.cellType().channels().size();
        for (List<Relocation.Run> runs : plan.relocation().runs()) {
            NavigableMap<Long, Relocation.Run> byStart = new TreeMap<>();
            runs.forEach(run -> byStart.put(run.from().lo(), run));
            moves.add(byStart);
        }
    }

    /** The old files and the fresh ones, among which an old one may stand again. Empty if that is not sound. */
    Optional<LinkVersion> of(LinkVersion old, LinkVersion fresh) {
        Set<String> renewed = fresh.keys();
        List<FileLink> links = new ArrayList<>(fresh.links());
        for (FileLink link : old.links()) {
            StopSignal.check();
            if (!renewed.contains(link.key())) {
                links.add(link.with(relocated(link.layout())));
            }
        }
        List<VariableLayout> layouts = links.stream().map(FileLink::layout).toList();
        FileCoverage coverage = new FileCoverage(
                layouts, plan.domain(), plan.joinedAxes(), old.outline().parts());
        Overlap rule = fresh.outline().arrangement().rule();
        if ((rule == Overlap.ERROR && coverage.overlap().isPresent())
                || !layouts.stream().allMatch(layout -> fits(layout, old.outline()))) {
            return Optional.empty();
        }
        boolean hasHoles = old.outline().hasHoles()
                || coverage.hasGaps()
                || plan.placements().stream()
                        .anyMatch(placement -> placement.source().hasHoles());
        CubeOutline joined = fresh.outline();
        return Optional.of(new LinkVersion(
                new CubeOutline(
                        joined.identity(),
                        joined.version(),
                        joined.cellType(),
                        joined.domain(),
                        joined.metadata(),
                        hasHoles,
                        Math.max(joined.readsAtOnce(), old.outline().readsAtOnce()),
                        coverage.arrangement(rule),
                        old.outline().parts()),
                links,
                fresh.notes()));
    }

    /** Whether a file fills whole groups of channels. */
    private boolean fits(VariableLayout layout, CubeOutline outline) {
        return IntStream.of(layout.firstChannel(), layout.firstChannel() + layout.channels())
                .allMatch(edge -> edge == channels
                        || outline.parts().stream()
                                .mapToInt(ChannelGroup::first)
                                .anyMatch(first -> first == edge));
    }

    private VariableLayout relocated(VariableLayout old) {
        int stepAxis = old.stepAxis();
        List<StepRun> runs = new ArrayList<>();
        for (StepRun run : old.runs()) {
            for (long done = 0; done < run.count(); ) {
                Relocation.Run move = moveOf(stepAxis, run.index() + done);
                long count = Math.min(run.count() - done, move.from().hi() - (run.index() + done) + 1);
                runs.add(new StepRun(run.first() + done, run.index() + done + move.shift(), count));
                done += count;
            }
        }
        Domain box = old.box();
        for (int axis = 0; axis < box.dimension(); axis++) {
            box = box.with(
                    axis,
                    box.lo(axis) + moveOf(axis, box.lo(axis)).shift(),
                    box.hi(axis) + moveOf(axis, box.hi(axis)).shift());
        }
        return new VariableLayout(
                old.reading(),
                old.firstChannel(),
                old.channels(),
                old.ownAxes(),
                old.whole(),
                old.chunk(),
                box,
                stepAxis,
                runs);
    }

    private Relocation.Run moveOf(int axis, long index) {
        return Objects.requireNonNull(moves.get(axis).floorEntry(index)).getValue();
    }
}
