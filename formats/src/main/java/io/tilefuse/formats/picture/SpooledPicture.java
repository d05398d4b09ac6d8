package io.tilefuse.formats.picture;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.io.SpoolSource;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A picture that can only be unpacked from its start. That is done once, when the first cell is wanted. */
public final class SpooledPicture implements Picture {
    /** A picture up to this size is one chunk, so that whoever keeps chunks need not keep the file open as well. */
    private static final long MOST_WHOLE_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

    /** Writes all pixels as raw cells. */
    public interface Unpacker {
        void unpack(Spool cells) throws IOException;
    }

    private final Atom sample;
    private final Domain domain;
    private final int bands;
    private final PictureTags tags;
    private final Optional<SpooledPicture> mask;
    private final SpoolSource workspace;
    private final Unpacker unpacker;
    private @Nullable Spool unpacked;

    /** A picture whose domain is y, then x. */
    public SpooledPicture(
            Atom sample,
            Domain domain,
            int bands,
            PictureTags tags,
            Optional<SpooledPicture> mask,
            SpoolSource workspace,
            Unpacker unpacker) {
        this.sample = sample;
        this.domain = domain;
        this.bands = bands;
        this.tags = tags;
        this.mask = mask;
        this.workspace = workspace;
        this.unpacker = unpacker;
    }

    @Override
    public Domain domain() {
        return domain;
    }

    @Override
    public CellType sample() {
        return sample;
    }

    @Override
    public List<String> bandNames() {
        return PixelTypes.colors(bands);
    }

    @Override
    public PictureTags tags() {
        return tags;
    }

    @Override
    public TiledArray cells(CellType type, String nodata) {
        return new ChunkedArray(
                type,
                domain.extents(),
                Grid.slabs(
                                domain,
                                (domain.cells() <= MOST_WHOLE_BYTES / type.bytes()
                                                ? MOST_WHOLE_BYTES
                                                : PixelTypes.SLAB_BYTES)
                                        / type.bytes())
                        .unit()
                        .extents(),
                (index, box) -> Tiles.gather(RawCells.over(unpacked(), type, domain), box));
    }

    @Override
    public TiledArray plainCells() {
        return cells(PixelTypes.numbered(sample, bands), "");
    }

    @Override
    public Optional<TiledArray> mask() {
        return mask.map(picture -> picture.cells(Atom.CHAR, ""));
    }

    @Override
    public synchronized void close() {
        mask.ifPresent(SpooledPicture::close);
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
