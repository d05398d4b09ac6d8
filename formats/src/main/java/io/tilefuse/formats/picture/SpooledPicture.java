package io.tilefuse.formats.picture;

import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.RawCells;
import io.tilefuse.formats.Spool;
import io.tilefuse.formats.Workspace;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.cells.Coding;
import io.tilefuse.formats.cells.Masking;
import io.tilefuse.formats.cells.Tiles;
import io.tilefuse.formats.request.DecodeRequest;
import io.tilefuse.model.exchange.DecodedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.Atom;
import io.tilefuse.model.type.CellType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A picture that can only be unpacked from its start. That is done once, when the first cell is wanted. */
public final class SpooledPicture implements DataFile {
    /** Writes all pixels as raw cells. */
    public interface Unpacker {
        void unpack(Spool cells) throws IOException;
    }

    private final CellType type;
    private final Domain domain;
    private final List<Coding> key;
    private final Workspace workspace;
    private final Unpacker unpacker;
    private @Nullable Spool unpacked;

    /**
     * A picture whose domain is y, then x.
     *
     * @param key for each band, its part of the colour that stands for a missing pixel
     */
    public SpooledPicture(Atom sample, Domain domain, List<Coding> key, Workspace workspace, Unpacker unpacker) {
        this.type = Pixels.named(sample, Pixels.colors(key.size()));
        this.domain = domain;
        this.key = key;
        this.workspace = workspace;
        this.unpacker = unpacker;
    }

    /** The picture as {@code decode} gives it. */
    public DecodedArray decode() {
        CellType numbered = Pixels.numbered(type.bands().get(0), key.size());
        return new DecodedArray(RawCells.over(unpacked(), numbered, domain), DecodeRequest.PICTURE_AXES);
    }

    @Override
    public List<String> variables() {
        return List.of("");
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        TiledArray cells = new ChunkedArray(
                type,
                domain.extents(),
                Grid.slabs(domain, Pixels.SLAB_BYTES / type.bytes()).unit().extents(),
                (index, box) -> Tiles.gather(RawCells.over(unpacked(), type, domain), box));
        return Masking.applyToWholeCells(new Dataset(cells, Pixels.metadata(type)), key, reading);
    }

    @Override
    public synchronized void close() {
        if (unpacked != null) {
            unpacked.close();
        }
    }

    private synchronized Spool unpacked() {
        if (unpacked == null) {
            Spool cells = workspace.spool();
            try {
                unpacker.unpack(cells);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            unpacked = cells;
        }
        return unpacked;
    }
}
