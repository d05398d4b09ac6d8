package io.tilefuse.ingest.copy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A tile in the making. One thread at a time may use it. */
final class Canvas {
    private final Domain box;
    private final List<Channel> channels;

    /** @param covered whether every cell will be pasted over. If not, the rest are holes */
    Canvas(Domain box, List<Atom> types, boolean covered) {
        this.box = box;
        channels = new ArrayList<>(Tile.allocate(types, box).channels());
        if (!covered) {
            channels.replaceAll(channel -> new Channel(channel.type(), channel.values(), new byte[channel.length()]));
        }
    }

    /** A copy of some cells of an array. */
    static Canvas of(TiledArray array, Domain box) {
        List<TileRef> tiles = array.tiles(box);
        long covered = tiles.stream()
                .mapToLong(tile -> tile.box().intersection(box).orElseThrow().cells())
                .sum();
        Canvas canvas = new Canvas(box, array.cellType().channels(), covered == box.cells());
        tiles.forEach(tile -> canvas.paste(new TilePiece(tile.load(), tile.box(), tile.box(), 0)));
        return canvas;
    }

    /** Some cells of an array, which are not copied if they are one of its tiles. */
    static Tile read(TiledArray array, Domain box) {
        List<TileRef> tiles = array.tiles(box);
        return tiles.size() == 1 && tiles.get(0).box().equals(box)
                ? tiles.get(0).load()
                : of(array, box).tile();
    }

    /** Overwrites the cells that the piece has here, with its holes too. */
    void paste(TilePiece piece) {
        Rows rows = new Rows(piece.part().intersection(box).orElseThrow(), piece.place(), box);
        for (int n = 0; n < piece.cells().channels().size(); n++) {
            Channel from = piece.cells().channel(n);
            Channel to = channels.get(piece.firstChannel() + n);
            rows.copy(from.values(), to.values());
            byte[] present = to.present();
            if (from.present() != null) {
                if (present == null) {
                    present = new byte[to.length()];
                    Arrays.fill(present, (byte) 1);
                    channels.set(piece.firstChannel() + n, new Channel(to.type(), to.values(), present));
                }
                rows.copy(from.present(), present);
            } else if (present != null) {
                rows.mark(present);
            }
        }
    }

    Tile tile() {
        return new Tile(box, channels);
    }
}
