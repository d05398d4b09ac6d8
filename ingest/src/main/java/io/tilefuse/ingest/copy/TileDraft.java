package io.tilefuse.ingest.copy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.ingest.cube.FileLayers;
import io.tilefuse.ingest.cube.LayeredCanvas;
import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.function.Consumer;

/** A tile whose pieces are coming in. One thread at a time may use it. */
interface TileDraft {
    void paste(TilePiece piece);

    /** Hands the tile on, once it has all its pieces. */
    void deliver();

    /** Begins the tiles of one job. */
    interface Drafting {
        /** So many values are going to come, a cell counting once for each channel and each file. */
        TileDraft begin(Domain box, long values);
    }

    /** For files that do not overlap, and whose holes count as much as their cells. */
    static Drafting plain(TileSink sink) {
        List<Atom> types = sink.background().cellType().channels();
        return (box, values) -> new TileDraft() {
            private final TileCanvas canvas = values == box.cells() * types.size()
                    ? new TileCanvas(box, types, true)
                    : TileCanvas.of(sink.background(), box);

            @Override
            public void paste(TilePiece piece) {
                canvas.paste(piece.cells(), piece.place(), piece.part(), piece.firstChannel());
            }

            @Override
            public void deliver() {
                sink.receiver().accept(box, canvas.tile());
            }
        };
    }

    /** For any files. The receiver gets their cells alone, without the array's. */
    static Drafting layered(FileLayers layers, List<Atom> types, Consumer<LayeredCanvas> receiver) {
        return (box, values) -> new TileDraft() {
            private final LayeredCanvas canvas = new LayeredCanvas(layers, box, types);

            @Override
            public void paste(TilePiece piece) {
                canvas.paste(piece.rank(), piece.cells(), piece.place(), piece.part(), piece.firstChannel());
            }

            @Override
            public void deliver() {
                receiver.accept(canvas);
            }
        };
    }
}
