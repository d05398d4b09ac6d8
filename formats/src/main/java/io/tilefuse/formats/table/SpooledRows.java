package io.tilefuse.formats.table;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cells.DerivedArray;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A table's cells in a spool. Their type is known only after the last of them, so each is kept as eight bytes and one
 * that says what they are.
 */
final class SpooledRows {
    private static final int CELL_BYTES = 1 + Long.BYTES;
    private static final int CHUNK_CELLS = 1 << 18;
    private static final byte MISSING = 0;
    private static final byte WHOLE = 1;
    private static final byte REAL = 2;

    private final Spool spool;
    private final int width;
    private final ByteBuffer row;
    private long count;
    private Atom type = Atom.LONG;
    private int leastFilled = Integer.MAX_VALUE;
    private boolean gaps;

    SpooledRows(Spool spool, int width) {
        this.spool = spool;
        this.width = width;
        this.row = ByteBuffer.allocate(width * CELL_BYTES);
    }

    /** Adds a row, whose cells are {@code Long}s, {@code Double}s or missing. */
    void add(IntFunction<@Nullable Number> cells) {
        int filled = 0;
        int present = 0;
        row.clear();
        for (int column = 0; column < width; column++) {
            Number cell = cells.apply(column);
            if (cell == null) {
                row.put(MISSING).putLong(0);
                continue;
            }
            if (cell instanceof Long whole) {
                row.put(WHOLE).putLong(whole);
            } else {
                row.put(REAL).putDouble(cell.doubleValue());
            }
            type = holding(type, cell);
            present++;
            filled = column + 1;
        }
        gaps |= present < filled;
        leastFilled = Math.min(leastFilled, filled);
        count++;
        try {
            spool.write(row.array());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The type of some cells once this one has joined them. */
    static Atom holding(Atom type, Number cell) {
        if (cell instanceof Double) {
            return Atom.DOUBLE;
        }
        return type == Atom.LONG && cell.intValue() != cell.longValue() ? Atom.INT64 : type;
    }

    /**
     * The first columns, or the only one as an array of one axis.
     *
     * @param holes whether missing cells are holes, and not NaN
     */
    TiledArray cells(int columns, boolean holes) {
        boolean missing = gaps || leastFilled < columns;
        Atom cellType = missing && !holes ? Atom.DOUBLE : type;
        long batch = Math.min(count, Math.max(1, CHUNK_CELLS / width));
        TiledArray chunks = new ChunkedArray(
                cellType,
                columns == 1 ? new long[] {count} : new long[] {count, columns},
                columns == 1 ? new long[] {batch} : new long[] {batch, columns},
                (index, box) -> load(box, columns, cellType, missing && holes));
        return new DerivedArray(chunks, cellType, missing && holes, TileRef::load);
    }

    private Tile load(Domain box, int columns, Atom cellType, boolean masked) {
        ByteBuffer stored = ByteBuffer.allocate((int) box.extent(0) * width * CELL_BYTES);
        spool.read(box.lo(0) * width * CELL_BYTES, stored);
        Channel values = Channel.allocate(cellType, (int) box.cells());
        byte[] present = new byte[values.length()];
        for (int cell = 0; cell < present.length; cell++) {
            int at = (cell / columns * width + cell % columns) * CELL_BYTES;
            long bits = stored.getLong(at + 1);
            present[cell] = (byte) (stored.get(at) == MISSING ? 0 : 1);
            values.set(
                    cell,
                    switch (stored.get(at)) {
                        case MISSING -> masked ? 0 : Double.doubleToLongBits(Double.NaN);
                        case WHOLE -> cellType == Atom.DOUBLE ? Double.doubleToLongBits((double) bits) : bits;
                        default -> bits;
                    });
        }
        return new Tile(box, List.of(new Channel(cellType, values.values(), masked ? present : null)));
    }
}
