package io.tilefuse.ingest.copy;

import io.tilefuse.ingest.cube.FileLayers;
import io.tilefuse.ingest.cube.LayeredCanvas;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** What the steps of files would do to an array. Its tiles come one by one, and any of them may tell of any step. */
public final class StepEffects {
    /** What a step would do to the array, from the least to the most. */
    public enum Effect {
        NONE,
        FILLS_HOLES,
        CHANGES
    }

    private final TiledArray array;
    private final StoredCells.Contest stored;
    private final List<PlacedFile> byRank;

    private final IdentityHashMap<PlacedFile, Integer> ranks = new IdentityHashMap<>();

    /** By the rank of a file, the offsets along its axis of steps at which it does so. */
    private final Map<Integer, BitSet> filling = new HashMap<>();

    private final Map<Integer, BitSet> changing = new HashMap<>();

    StepEffects(TiledArray array, StoredCells stored, FileLayers layers) {
        this.array = array;
        this.stored = stored.against(layers);
        this.byRank = layers.files();
        byRank.forEach(file -> ranks.put(file, ranks.size()));
    }

    /** Takes what the files together have for a tile. Each cell is put down to the file that it comes from. */
    void note(LayeredCanvas canvas) {
        Tile before = Tiles.gather(array, canvas.box());
        Tile offered = canvas.tile();
        long[] strides = canvas.box().strides();
        for (int n = 0; n < before.channels().size(); n++) {
            Effect noted = Effect.NONE;
            int notedRank = -1;
            long stepEnd = 0;
            for (int cell = 0; cell < before.cells(); cell++) {
                int rank = canvas.rankAt(n, cell);
                Effect effect = rank < 0 ? Effect.NONE : effectOn(before.channel(n), offered.channel(n), cell, rank);
                if (effect != Effect.NONE && (rank != notedRank || cell >= stepEnd || effect.compareTo(noted) > 0)) {
                    int axis = byRank.get(rank).layout().stepAxis();
                    record(
                            effect,
                            rank,
                            canvas.pointAt(cell)[axis] - array.domain().lo(axis));
                    noted = effect;
                    notedRank = rank;
                    stepEnd = (cell / strides[axis] + 1) * strides[axis];
                }
            }
        }
    }

    private Effect effectOn(Channel before, Channel offered, int cell, int rank) {
        if (!before.has(cell)) {
            return offered.has(cell) ? Effect.FILLS_HOLES : Effect.NONE;
        }
        return stored.stays(rank, offered.has(cell)) || (offered.has(cell) && offered.get(cell) == before.get(cell))
                ? Effect.NONE
                : Effect.CHANGES;
    }

    private synchronized void record(Effect effect, int rank, long offset) {
        (effect == Effect.CHANGES ? changing : filling)
                .computeIfAbsent(rank, key -> new BitSet())
                .set(Math.toIntExact(offset));
    }

    /** The effect of the step of a file that was compared at this place. */
    synchronized Effect of(PlacedFile file, Domain place) {
        int axis = file.layout().stepAxis();
        int from = Math.toIntExact(Math.max(0, place.lo(axis) - array.domain().lo(axis)));
        Predicate<Map<Integer, BitSet>> does = offsets -> {
            int next = offsets.getOrDefault(ranks.get(file), new BitSet()).nextSetBit(from);
            return next >= 0 && next <= place.hi(axis) - array.domain().lo(axis);
        };
        if (does.test(changing)) {
            return Effect.CHANGES;
        }
        return does.test(filling) || !array.domain().contains(place) ? Effect.FILLS_HOLES : Effect.NONE;
    }
}
