package io.tilefuse.model.array;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.CellRuns;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A tile that is being made of parts of others. One thread at a time may use it. */
public final class TileCanvas {
    private final Domain box;
    private final List<Channel> channels;

    /** @param covered whether the cells that nothing is pasted over are zeros. If not, they are holes */
    public TileCanvas(Domain box, List<Atom> types, boolean covered) {
        this(box, Tile.allocate(types, box));
        if (!covered) {
            channels.replaceAll(channel -> new Channel(channel.type(), channel.values(), new byte[channel.length()]));
        }
    }

    /** Paints over a tile that nobody else has seen. */
    public TileCanvas(Domain box, Tile blank) {
        this.box = box;
        this.channels = new ArrayList<>(blank.channels());
    }

    /** A copy of some cells of an array, whose tiles are loaded one at a time. */
    public static TileCanvas of(TiledArray array, Domain box) {
        return of(box, array.cellType().channels(), array.tiles(box));
    }

    /** A copy of some cells of disjoint tiles that meet the box, with holes where none of them lies. */
    public static TileCanvas of(Domain box, List<Atom> types, List<? extends TileRef> tiles) {
        long covered = tiles.stream()
                .mapToLong(tile -> tile.box().intersection(box).orElseThrow().cells())
                .sum();
        TileCanvas canvas = new TileCanvas(box, types, covered == box.cells());
        tiles.forEach(tile -> canvas.paste(tile.load(), tile.box()));
        return canvas;
    }

    /** Overwrites the cells that a tile at this place has here, with its holes too. */
    public TileCanvas paste(Tile cells, Domain place) {
        return paste(cells, place, place, 0);
    }

    /** The same for a part of the place, and for a tile that has only the channels from one on. */
    public TileCanvas paste(Tile cells, Domain place, Domain part, int firstChannel) {
        CellRuns runs = new CellRuns(part.intersection(box).orElseThrow(), place, box);
        for (int n = 0; n < cells.channels().size(); n++) {
            Channel from = cells.channel(n);
            Channel to = channels.get(firstChannel + n);
            runs.copy(from.values(), to.values());
            byte[] present = to.present();
            if (from.present() != null) {
                if (present == null) {
                    present = new byte[to.length()];
                    Arrays.fill(present, (byte) 1);
                    channels.set(firstChannel + n, new Channel(to.type(), to.values(), present));
                }
                runs.copy(from.present(), present);
            } else if (present != null) {
                runs.mark(present);
            }
        }
        return this;
    }

    public Tile tile() {
        return new Tile(box, channels);
    }
}
