package io.tilefuse.ingest.cube;

import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** The box of a cube that one run of a file fills. The file goes by its number in some list. */
record PlacedRun(int file, Domain box) {
    /** So many runs are looked at to choose a cut. */
    private static final int SAMPLE = 15;

    /** Those that meet a region, in the order of the files. */
    static List<PlacedRun> of(List<VariableLayout> files, Domain region) {
        List<PlacedRun> runs = new ArrayList<>();
        for (int n = 0; n < files.size(); n++) {
            for (VariableLayout.StepRun run : files.get(n).runsIn(region)) {
                runs.add(new PlacedRun(n, files.get(n).placeOf(run)));
            }
        }
        return runs;
    }

    static List<PlacedRun> meeting(List<PlacedRun> runs, Domain region) {
        return runs.stream().filter(run -> run.box.intersects(region)).toList();
    }

    /** The region cut in two at a middle edge of the runs, which all meet it. There is no cut if each holds all of it. */
    static List<Domain> halves(List<PlacedRun> runs, Domain region) {
        List<PlacedRun> edged =
                runs.stream().filter(run -> !run.box.contains(region)).toList();
        List<Domain> halves = List.of();
        int most = 0;
        for (int axis = 0; axis < region.dimension(); axis++) {
            SortedSet<Long> starts = new TreeSet<>();
            for (int n = 0; n < edged.size(); n += 1 + edged.size() / SAMPLE) {
                starts.add(edged.get(n).box.lo(axis));
                starts.add(edged.get(n).box.hi(axis) + 1);
            }
            List<Long> inner = List.copyOf(starts.subSet(region.lo(axis) + 1, region.hi(axis) + 1));
            if (inner.size() > most) {
                most = inner.size();
                long cut = inner.get(most / 2);
                halves = List.of(region.with(axis, region.lo(axis), cut - 1), region.with(axis, cut, region.hi(axis)));
            }
        }
        return halves;
    }
}
