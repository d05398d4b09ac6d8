package io.tilefuse.storage.tiles;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Makes one tile out of parts of others. */
public final class Mosaic {
    private final Domain box;
    private final Tile result;

    private Mosaic(Domain box, List<Atom> types) {
        this.box = box;
        int cells = Math.toIntExact(box.cells());
        result = new Tile(
                box,
                types.stream()
                        .map(type ->
                                new Channel(type, Channel.allocate(type, cells).values(), new byte[cells]))
                        .toList());
    }

    /** The cells of a box, with holes where none of the tiles has any. The tiles are loaded one at a time. */
    public static Tile of(Domain box, List<StoredTile> tiles) {
        Mosaic mosaic = new Mosaic(box, tiles.get(0).source().channels());
        tiles.forEach(tile -> mosaic.paste(tile.box(), tile.load()));
        return mosaic.result;
    }

    /** The cells of a box, from tiles by their places. */
    public static Tile of(Domain box, List<Atom> types, Map<Domain, Tile> tiles) {
        Mosaic mosaic = new Mosaic(box, types);
        tiles.forEach(mosaic::paste);
        return mosaic.result;
    }

    /** A piece of the tile whose box is the whole. */
    public static Tile cut(Domain piece, Domain whole, Tile tile) {
        return of(piece, tile.channels().stream().map(Channel::type).toList(), Map.of(whole, tile));
    }

    private void paste(Domain place, Tile tile) {
        Domain common = box.intersection(place).orElseThrow();
        int run = (int) common.extent(common.dimension() - 1);
        for (long row = 0; row < common.cells() / run; row++) {
            int from = rowStart(place, common, row);
            int to = rowStart(box, common, row);
            for (int n = 0; n < tile.channels().size(); n++) {
                copy(tile.channel(n), from, result.channel(n), to, run);
            }
        }
    }

    /** Where a row of the part starts among the cells of the whole. */
    private static int rowStart(Domain whole, Domain part, long row) {
        int last = whole.dimension() - 1;
        long offset = part.lo(last) - whole.lo(last);
        long stride = whole.extent(last);
        long rest = row;
        for (int axis = last - 1; axis >= 0; axis--) {
            offset += (part.lo(axis) - whole.lo(axis) + rest % part.extent(axis)) * stride;
            rest /= part.extent(axis);
            stride *= whole.extent(axis);
        }
        return (int) offset;
    }

    private static void copy(Channel source, int from, Channel target, int to, int count) {
        System.arraycopy(source.values(), from, target.values(), to, count);
        byte[] present = Objects.requireNonNull(target.present());
        if (source.present() == null) {
            Arrays.fill(present, to, to + count, (byte) 1);
        } else {
            System.arraycopy(source.present(), from, present, to, count);
        }
    }
}
