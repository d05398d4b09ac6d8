package io.tilefuse.ingest.copy;

import io.tilefuse.ingest.join.VariablePlacement;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.CellRuns;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.BitSet;
import java.util.List;

/**
 * How the steps of files compare with an array. A <em>slice</em> is one channel of all the cells with the same
 * coordinates on the joined axes. Its tiles come one by one, so each slice has two bits that any of them may set.
 */
public final class SliceDifferences {
    /** What a step would do to the array. */
    public enum Effect {
        NONE,
        FILLS_HOLE,
        CHANGES
    }

    private final TiledArray array;
    private final List<Integer> joinedAxes;
    private final int channels;
    private final BitSet unequal = new BitSet();
    private final BitSet occupied = new BitSet();

    SliceDifferences(TiledArray array, List<Integer> joinedAxes) {
        this.array = array;
        this.joinedAxes = joinedAxes;
        channels = array.cellType().channels().size();
    }

    /** Takes a tile as it would be. */
    void note(Domain box, Tile offered) {
        Tile stored = Tiles.gather(array, box);
        Domain unit = box;
        for (int axis : joinedAxes) {
            unit = unit.with(axis, box.lo(axis), box.lo(axis));
        }
        for (Domain slice : new Grid(unit).cut(box)) {
            CellRuns rows = new CellRuns(slice, box, box);
            for (int n = 0; n < channels; n++) {
                Verdict verdict = new Verdict(stored.channel(n), offered.channel(n));
                rows.forEach(verdict);
                record(bitOf(slice) + n, verdict);
            }
        }
    }

    private synchronized void record(int bit, Verdict verdict) {
        unequal.set(bit, unequal.get(bit) || verdict.unequal);
        occupied.set(bit, occupied.get(bit) || verdict.occupied);
    }

    /** The effect of a step that was compared at this place. */
    public synchronized Effect of(VariablePlacement placement, Domain place) {
        int first = bitOf(place) + placement.firstChannel();
        if (unequal.get(first, first + placement.channels()).isEmpty()) {
            return Effect.NONE;
        }
        return occupied.get(first, first + placement.channels()).isEmpty() ? Effect.FILLS_HOLE : Effect.CHANGES;
    }

    private int bitOf(Domain slice) {
        long number = 0;
        for (int axis : joinedAxes) {
            number = number * array.domain().extent(axis)
                    + slice.lo(axis)
                    - array.domain().lo(axis);
        }
        return (int) number * channels;
    }

    private static final class Verdict implements CellRuns.Visitor {
        private final Channel stored;
        private final Channel offered;
        boolean unequal;
        boolean occupied;

        Verdict(Channel stored, Channel offered) {
            this.stored = stored;
            this.offered = offered;
        }

        @Override
        public void visit(int from, int to, int length) {
            byte[] there = stored.present();
            byte[] here = offered.present();
            for (int cell = from; cell < from + length && !(unequal && occupied); cell++) {
                boolean present = there == null || there[cell] != 0;
                occupied |= present;
                unequal |= present != (here == null || here[cell] != 0)
                        || (present && stored.get(cell) != offered.get(cell));
            }
        }
    }
}
