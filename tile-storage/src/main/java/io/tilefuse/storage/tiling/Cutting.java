package io.tilefuse.storage.tiling;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Disjoint tiles, kept as a few regions with a grid each, so that billions of cells take no memory to describe. */
public final class Cutting {
    private static final long MOST_TILES = 1 << 30;

    private final List<Patch> patches;

    Cutting(List<Patch> patches) {
        this.patches = patches;
    }

    /** Disjoint regions, each cut along the same grid. */
    public static Cutting along(Grid grid, List<Domain> regions) {
        return new Cutting(
                regions.stream().map(region -> new Patch(region, grid)).toList());
    }

    long largestTile() {
        return patches.stream().mapToLong(Patch::largestTile).max().orElse(0);
    }

    /** The grid of the patch with the most cells, which for a regular tiling is the only one. */
    public Grid grid() {
        return Collections.max(
                        patches,
                        Comparator.comparingLong(patch -> patch.region().cells()))
                .grid();
    }

    /** This cutting's grid or the given one, whichever has the larger boxes. */
    public Grid coarserOf(Grid other) {
        return patches.isEmpty() || grid().unit().cells() <= other.unit().cells() ? other : grid();
    }

    /** Just the tiles that meet an occupied box. The work follows the occupied boxes, however vast the rest is. */
    public Cutting onlyMeeting(Function<Domain, List<Domain>> occupiedWithin) {
        List<Patch> kept = new ArrayList<>();
        for (Patch patch : patches) {
            List<Domain> wanted = occupiedWithin.apply(patch.region()).stream()
                    .map(box -> box.intersection(patch.region()).orElseThrow())
                    .map(box -> BoxSets.gridBoxAround(patch.grid(), box)
                            .intersection(patch.region())
                            .orElseThrow())
                    .distinct()
                    .toList();
            BoxSets.union(wanted).forEach(region -> kept.add(new Patch(region, patch.grid())));
        }
        return new Cutting(kept);
    }

    /** The tiles, each made when it is asked for. */
    public List<Domain> boxes() {
        long[] starts = new long[patches.size() + 1];
        for (int n = 0; n < patches.size(); n++) {
            long count = patches.get(n).grid().count(patches.get(n).region());
            if (count > MOST_TILES - starts[n]) {
                throw ErrorCode.LIMIT_EXCEEDED
                        .error("one statement may write at most 2^30 tiles of an array")
                        .advise("Write a smaller region, or choose larger tiles.");
            }
            starts[n + 1] = starts[n] + count;
        }
        return new AbstractList<>() {
            @Override
            public Domain get(int n) {
                int found = Arrays.binarySearch(starts, Objects.checkIndex(n, size()));
                int patch = found >= 0 ? found : -found - 2;
                return patches.get(patch).grid().part(patches.get(patch).region(), n - starts[patch]);
            }

            @Override
            public int size() {
                return (int) starts[patches.size()];
            }
        };
    }
}
