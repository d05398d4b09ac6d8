package io.tilefuse.formats.cells;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.array.WindowedArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.Arrays;

/** An array that a file keeps in equal boxes from index 0. Each is a tile, cut off where the array ends. */
public final class ChunkedArray extends WindowedArray {
    /** A chunk is unpacked whole, and exists in up to three forms meanwhile. */
    public static final long MOST_CHUNK_BYTES =
            Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 4);

    /** Reads chunks, for any number of threads at once. */
    public interface Reader {
        /**
         * The cells of a chunk.
         *
         * @param index of the chunk along each axis
         * @param box the part of it that is inside the array
         * @return a tile with the extents of the box, or a larger one whose first corner has them
         */
        Tile read(long[] index, Domain box);
    }

    private final Grid grid;
    private final Reader reader;

    /** Refuses extents that a sound file cannot have, and chunks too large to unpack. */
    public ChunkedArray(CellType cellType, long[] extents, long[] chunkExtents, Reader reader) {
        super(cellType, domainOf(extents));
        if (chunkExtents.length != extents.length || Arrays.stream(chunkExtents).anyMatch(extent -> extent < 1)) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the file is damaged: chunks of %s cannot make an array of %s cells",
                    Arrays.toString(chunkExtents), Arrays.toString(extents));
        }
        this.grid = new Grid(Domain.ofExtents(chunkExtents));
        this.reader = reader;
        if (grid.unit().cells() > MOST_CHUNK_BYTES / cellType.bytes()) {
            throw tooLarge(chunkExtents);
        }
    }

    /** For a chunk of more than {@link #MOST_CHUNK_BYTES}. */
    public static RasqlException tooLarge(long[] chunkExtents) {
        return ErrorCode.LIMIT_EXCEEDED
                .error(
                        "a chunk of %s cells takes more than %d MB",
                        Arrays.toString(chunkExtents), MOST_CHUNK_BYTES >> 20)
                .advise("The limit is a quarter of the heap, up to 1 GB. Raise -Xmx, or write smaller chunks.");
    }

    /** The domain of an array whose extents are a file's word. */
    public static Domain domainOf(long[] extents) {
        if (extents.length > Domain.MOST_AXES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("an array may have %d axes, not %d", Domain.MOST_AXES, extents.length);
        }
        if (Arrays.stream(extents).anyMatch(extent -> extent < 1)) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the array has no cells: its extents are %s", Arrays.toString(extents));
        }
        Domain domain = Domain.ofExtents(extents);
        if (domain.cells() > 1L << 56) {
            throw ErrorCode.LIMIT_EXCEEDED.error("an array of %s has more than 2^56 cells", Arrays.toString(extents));
        }
        return domain;
    }

    @Override
    protected Grid windowsOf(Domain region) {
        return grid;
    }

    /** The whole chunk, since it is unpacked whole. */
    @Override
    protected TileRef window(Domain part) {
        long[] index = grid.steps(part).origin();
        long[] origin = new long[index.length];
        Arrays.setAll(origin, axis -> index[axis] * grid.unit().extent(axis));
        Domain box = grid.unit().movedTo(origin).intersection(domain()).orElseThrow();
        return TileRef.of(box, () -> {
            StopSignal.check();
            Tile tile = reader.read(index.clone(), box);
            return Tiles.crop(tile, tile.shape().movedTo(origin), box);
        });
    }
}
