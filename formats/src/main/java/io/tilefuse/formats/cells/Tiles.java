package io.tilefuse.formats.cells;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What readers do with tiles. */
public final class Tiles {
    private Tiles() {}

    /** A part of the tile that lies at {@code box}. */
    public static Tile crop(Tile tile, Domain box, Domain part) {
        if (box.equals(part)) {
            return tile;
        }
        List<Channel> channels = new ArrayList<>();
        for (Channel from : tile.channels()) {
            channels.add(copy(from, box, Channel.allocate(from.type(), (int) part.cells()), part));
        }
        return new Tile(part, channels);
    }

    /** The cells of a region that the array's tiles cover, as one tile. */
    public static Tile gather(TiledArray array, Domain region) {
        List<TileRef> tiles = array.tiles(region);
        if (tiles.size() == 1 && tiles.get(0).box().contains(region)) {
            return crop(tiles.get(0).load(), tiles.get(0).box(), region);
        }
        List<Channel> channels = new ArrayList<>(
                Tile.allocate(array.cellType().channels(), region).channels());
        for (TileRef each : tiles) {
            Tile tile = each.load();
            for (int n = 0; n < channels.size(); n++) {
                channels.set(n, copy(tile.channel(n), each.box(), channels.get(n), region));
            }
        }
        return new Tile(region, channels);
    }

    /** Copies the cells that both boxes have, and gives the target, which gets a mask once it needs one. */
    public static Channel copy(Channel from, Domain fromBox, Channel to, Domain toBox) {
        copy(from.values(), fromBox, to.values(), toBox);
        if (from.present() == null) {
            return to;
        }
        byte[] present = to.present();
        if (present == null) {
            present = new byte[to.length()];
            Arrays.fill(present, (byte) 1);
        }
        copy(from.present(), fromBox, present, toBox);
        return new Channel(to.type(), to.values(), present);
    }

    private static void copy(Object from, Domain fromBox, Object to, Domain toBox) {
        Domain shared = fromBox.intersection(toBox).orElseThrow();
        long[] fromStrides = fromBox.strides();
        long[] toStrides = toBox.strides();
        int last = shared.dimension() - 1;
        int run = last < 0 ? 1 : (int) shared.extent(last);
        for (long cell = 0, cells = shared.cells(); cell < cells; cell += run) {
            long source = 0;
            long target = 0;
            long rest = cell;
            for (int axis = last; axis >= 0; axis--) {
                long at = shared.lo(axis) + rest % shared.extent(axis);
                rest /= shared.extent(axis);
                source += (at - fromBox.lo(axis)) * fromStrides[axis];
                target += (at - toBox.lo(axis)) * toStrides[axis];
            }
            System.arraycopy(from, (int) source, to, (int) target, run);
        }
    }
}
