package io.tilefuse.ingest.copy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.array.TileSpill.SpillAddress;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tile.Tile;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * Pieces that wait on disk for the rest of their tile. Each names the one before it in its tile, so memory holds one
 * address for each tile, however many pieces it has. Thread-safe.
 */
final class WaitingPieces implements AutoCloseable {
    /** What comes before the first piece of a tile. */
    static final SpillAddress NONE = new SpillAddress(-1, 0);

    private final TileSpill spill = new TileSpill();
    private final List<Atom> types;
    private final int dimension;

    WaitingPieces(List<Atom> types, int dimension) {
        this.types = types;
        this.dimension = dimension;
    }

    private int labelBytes() {
        return 4 * Integer.BYTES + (1 + 2 * dimension) * Long.BYTES;
    }

    /** Keeps the part of a piece that counts. */
    SpillAddress add(TilePiece piece, SpillAddress before) {
        ByteBuffer label = ByteBuffer.allocate(labelBytes());
        label.putInt(before.segment()).putLong(before.position());
        piece.part().intervals().forEach(side -> label.putLong(side.lo()).putLong(side.hi()));
        label.putInt(piece.rank())
                .putInt(piece.firstChannel())
                .putInt(piece.cells().channels().size());
        return spill.write(Tiles.crop(piece.cells(), piece.place(), piece.part()), label.array());
    }

    /** Pastes the piece at the address and all before it, and forgets them. */
    void drain(SpillAddress last, TileDraft draft) {
        for (SpillAddress address = last; !address.equals(NONE); ) {
            ByteBuffer label = spill.label(address, labelBytes());
            SpillAddress before = new SpillAddress(label.getInt(), label.getLong());
            Domain part = Domain.of(Stream.generate(() -> new Interval(label.getLong(), label.getLong()))
                    .limit(dimension)
                    .toList());
            int rank = label.getInt();
            int first = label.getInt();
            Tile cells = spill.read(address, types.subList(first, first + label.getInt()), part, part);
            draft.paste(new TilePiece(cells, part, part, first, rank));
            spill.release(address);
            address = before;
        }
    }

    @Override
    public void close() {
        spill.close();
    }
}
