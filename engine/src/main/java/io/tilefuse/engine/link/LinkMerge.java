package io.tilefuse.engine.link;

import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.ingest.cube.VariableLayout;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Adds files to a link without reading the headers of those that it has. That is sound only if no two files claim the
 * same cells, which would have to be compared, and if none of the old files has changed.
 */
final class LinkMerge {
    private final CubePlan plan;
    private final List<Integer> joinedAxes;
    private final Domain slices;
    private final int channels;

    /** For each axis, how far its old indices move, by the first index of each run. */
    private final List<NavigableMap<Long, Relocation.Run>> moves = new ArrayList<>();

    /** @param plan joins the fresh files to the linked array */
    LinkMerge(CubePlan plan) {
        this.plan = plan;
        joinedAxes = plan.joinedAxes();
        slices = plan.domain().select(joinedAxes);
        channels = plan.cellType().channels().size();
        for (List<Relocation.Run> runs : plan.relocation().runs()) {
            NavigableMap<Long, Relocation.Run> byStart = new TreeMap<>();
            runs.forEach(run -> byStart.put(run.from().lo(), run));
            moves.add(byStart);
        }
    }

    /** The old files and the fresh ones, among which an old one may stand again. Empty if that is not sound. */
    Optional<LinkVersion> of(LinkVersion old, LinkVersion fresh) {
        Set<String> renewed = fresh.addresses();
        List<FileLink> links = new ArrayList<>(fresh.links());
        BitSet filled = new BitSet();
        boolean disjoint = fresh.links().stream().allMatch(link -> claim(link.layout(), filled));
        for (FileLink link : old.links()) {
            StopSignal.check();
            if (!renewed.contains(link.address())) {
                FileLink moved = link.with(relocated(link.layout()));
                disjoint &= claim(moved.layout(), filled);
                links.add(moved);
            }
        }
        if (!disjoint || !links.stream().allMatch(link -> fits(link.layout(), old.outline()))) {
            return Optional.empty();
        }
        boolean hasHoles = old.outline().hasHoles()
                || filled.cardinality() < slices.cells() * channels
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
                        old.outline().parts()),
                links,
                fresh.notes()));
    }

    /** Whether a file fills whole groups of channels, and has no step that another file's stands for. */
    private boolean fits(VariableLayout layout, CubeOutline outline) {
        return layout.runs().stream().mapToLong(StepRun::count).sum()
                        == layout.whole().extent(layout.stepAxis())
                && IntStream.of(layout.firstChannel(), layout.firstChannel() + layout.channels())
                        .allMatch(edge -> edge == channels
                                || outline.parts().stream()
                                        .mapToInt(ChannelGroup::first)
                                        .anyMatch(first -> first == edge));
    }

    /** Marks each channel of each slice that a file fills, and says whether all were free. */
    private boolean claim(VariableLayout layout, BitSet taken) {
        boolean free = true;
        for (StepRun run : layout.runs()) {
            long[] corner = layout.placeOf(run).origin();
            long steps = joinedAxes.contains(layout.stepAxis()) ? run.count() : 1;
            for (long step = 0; step < steps; step++, corner[layout.stepAxis()]++) {
                long slice = slices.offsetOf(
                        joinedAxes.stream().mapToLong(axis -> corner[axis]).toArray());
                int first = Math.toIntExact(slice * channels + layout.firstChannel());
                free &= taken.get(first, first + layout.channels()).isEmpty();
                taken.set(first, first + layout.channels());
            }
        }
        return free;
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
        for (int axis : joinedAxes) {
            box = box.with(
                    axis,
                    box.lo(axis) + moveOf(axis, box.lo(axis)).shift(),
                    box.hi(axis) + moveOf(axis, box.hi(axis)).shift());
        }
        return new VariableLayout(
                old.variable(),
                old.raw(),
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
