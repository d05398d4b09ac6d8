package io.tilefuse.ingest.cube;

import io.tilefuse.api.Overlap;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;

/** Finds out from their places alone whether files leave gaps in a cube, and whether they overlap. */
public final class FileCoverage {
    /** Two files, by their numbers, and a box that both fill. */
    public record SharedBox(int first, int second, Domain box) {}

    private boolean hasGaps;
    private Optional<SharedBox> overlap = Optional.empty();
    private final boolean partial;
    private final boolean moved;

    public FileCoverage(List<VariableLayout> files, Domain cube, List<Integer> joinedAxes, List<ChannelGroup> groups) {
        partial = files.stream().anyMatch(file -> file.isPartOf(cube, joinedAxes));
        moved = files.stream().anyMatch(file -> file.reading().movesCells());
        List<PlacedRun> runs = PlacedRun.of(files, cube);
        for (ChannelGroup group : groups) {
            survey(
                    runs.stream()
                            .filter(run -> group.isFilledBy(files.get(run.file())))
                            .toList(),
                    cube);
        }
    }

    private void survey(List<PlacedRun> runs, Domain region) {
        StopSignal.check();
        Optional<PlacedRun> whole =
                runs.stream().filter(run -> run.box().contains(region)).findFirst();
        if (runs.isEmpty() || (whole.isEmpty() && runs.size() == 1)) {
            hasGaps = true;
        } else if (whole.isEmpty()) {
            for (Domain half : PlacedRun.halves(runs, region)) {
                if (!hasGaps || overlap.isEmpty()) {
                    survey(PlacedRun.meeting(runs, half), half);
                }
            }
        } else if (runs.size() > 1 && overlap.isEmpty()) {
            int other = runs.get(0).box().contains(region) ? 1 : runs.indexOf(whole.get());
            Domain shared =
                    runs.get(0).box().intersection(runs.get(other).box()).orElseThrow();
            overlap = Optional.of(
                    new SharedBox(runs.get(0).file(), runs.get(other).file(), shared));
        }
    }

    public boolean hasGaps() {
        return hasGaps;
    }

    /** The first that was found. */
    public Optional<SharedBox> overlap() {
        return overlap;
    }

    public FileArrangement arrangement(Overlap rule) {
        return new FileArrangement(rule, overlap.isPresent(), partial, moved);
    }
}
