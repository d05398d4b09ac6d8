package io.tilefuse.formats.picture;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.raw.Interleaving;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.Objects;

/** Hands out cells as whole rows of little-endian pixels, however long the runs are in which they come. */
public final class Scanlines {
    private final CellSource cells;
    private final int width;
    private final int pixelBytes;
    private final boolean bools;
    private List<Channel> run = List.of();
    private int done;
    private int length;

    /** Rows of cells of this type. True is written as 255. */
    public Scanlines(CellSource cells, CellType type, int width) {
        this.cells = cells;
        this.width = width;
        this.pixelBytes = type.bytes();
        this.bools = type.channels().get(0) == Atom.BOOL;
    }

    /** Puts the next row into the array at the offset. */
    public void next(byte[] into, int offset) {
        for (int x = 0; x < width; ) {
            if (done == length) {
                Tile tile = Objects.requireNonNull(cells.next());
                run = tile.channels();
                length = tile.cells();
                done = 0;
            }
            int count = Math.min(length - done, width - x);
            Interleaving.pack(run, done, count, into, offset + x * pixelBytes);
            done += count;
            x += count;
        }
        for (int at = offset; bools && at < offset + width * pixelBytes; at++) {
            into[at] = (byte) -into[at];
        }
    }
}
