package io.tilefuse.storage.tiles;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.List;

/** Cells with their place. */
public record PlacedTile(Domain box, Tile cells) {
    /** What this has on a lattice, as a part of the image. The part is that of some box within this one's. */
    public PlacedTile sampled(Lattice lattice, Domain part) {
        int last = part.dimension() - 1;
        int run = lattice.step(last) == 1 ? (int) part.extent(last) : 1;
        int[] starts = offsets(lattice, part.with(last, part.lo(last), part.hi(last) - run + 1));
        List<Channel> channels = new ArrayList<>();
        for (Channel from : cells.channels()) {
            Object values = Channel.allocate(from.type(), starts.length * run).values();
            copy(from.values(), starts, run, values);
            byte[] present = null;
            if (from.present() != null) {
                present = new byte[starts.length * run];
                copy(from.present(), starts, run, present);
            }
            channels.add(new Channel(from.type(), values, present));
        }
        return new PlacedTile(part, new Tile(part, channels));
    }

    /** Where the cells of a part of the image lie among this patch's, in order. */
    private int[] offsets(Lattice lattice, Domain part) {
        long[] strides = box.strides();
        int[] offsets = {0};
        for (int axis = 0; axis < strides.length; axis++) {
            int first = (int) ((lattice.source(axis, part.lo(axis)) - box.lo(axis)) * strides[axis]);
            int step = (int) (lattice.step(axis) * strides[axis]);
            int count = (int) part.extent(axis);
            int[] longer = new int[offsets.length * count];
            for (int outer = 0; outer < offsets.length; outer++) {
                for (int n = 0; n < count; n++) {
                    longer[outer * count + n] = offsets[outer] + first + n * step;
                }
            }
            offsets = longer;
        }
        return offsets;
    }

    private static void copy(Object from, int[] starts, int run, Object to) {
        for (int n = 0; n < starts.length; n++) {
            System.arraycopy(from, starts[n], to, n * run, run);
        }
    }
}
