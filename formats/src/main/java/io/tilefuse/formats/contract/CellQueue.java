package io.tilefuse.formats.contract;

import io.tilefuse.model.tile.Tile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Cuts a source's runs, which have any length, into the lengths that are asked for. */
public final class CellQueue {
    private final CellSource source;
    private @Nullable Tile run;
    private int taken;

    public CellQueue(CellSource source) {
        this.source = source;
    }

    /** The tile, with the next cells in it. */
    public Tile fill(Tile tile) {
        for (int done = 0; done < tile.cells(); ) {
            if (run == null || taken == run.cells()) {
                run = Objects.requireNonNull(source.next());
                taken = 0;
            }
            int count = Math.min(tile.cells() - done, run.cells() - taken);
            for (int n = 0; n < tile.channels().size(); n++) {
                System.arraycopy(run.channel(n).values(), taken, tile.channel(n).values(), done, count);
            }
            done += count;
            taken += count;
        }
        return tile;
    }
}
