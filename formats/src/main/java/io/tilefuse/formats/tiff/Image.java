package io.tilefuse.formats.tiff;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.formats.raw.Interleaving;
import io.tilefuse.formats.raw.RawCells;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Unpacks windows of one image into rows of raw cells, for any number of threads.
 *
 * <p>The blocks that lie side by side are open together, as streams, and each gives one row in turn. So a large block
 * takes only a row of pixels and the state of its codec, and blocks outside the window are not read.
 */
final class Image {
    static final int MOST_ROW_BYTES = 32 << 20;

    private static final int MOST_OPEN_BLOCKS = 4096;

    /** Takes rows, from top to bottom, each in the same array. */
    interface RowSink {
        void accept(long y, byte[] cells);
    }

    private final TiffBlocks blocks;
    private final SampleLayout samples;

    /** One sample of a block that was never written. */
    private final byte[] filler;

    Image(TiffBlocks blocks, long fillerBits) {
        this.blocks = blocks;
        this.samples = blocks.samples();
        Tile cell = Tile.allocate(samples.type().channels(), Domain.POINT);
        cell.channel(0).set(0, fillerBits);
        this.filler = RawCells.bytes(cell);
        requireNarrow(Domain.ofExtents(1, blocks.width()));
    }

    /** The image as tiles: its own where they are of a handy size, else slabs of thin strips or parts of a large block. */
    TiledArray cells(CellType type) {
        long slabRows = Math.max(1, PixelTypes.SLAB_BYTES / type.bytes() / blocks.width());
        long rows = blocks.height();
        if (blocks.isLarge(TiffBlocks.MOST_WHOLE_BYTES)) {
            rows = slabRows;
        } else if (blocks.width() >= blocks.image().extent(1)) {
            rows *= Math.max(1, slabRows / rows);
        }
        long[] unit = {Math.min(rows, blocks.image().extent(0)), blocks.width()};
        return new ChunkedArray(type, blocks.image().extents(), unit, (index, box) -> read(box));
    }

    Tile read(Domain window) {
        blocks.expect(window);
        Tile tile = Tile.allocate(
                PixelTypes.numbered(samples.type(), samples.bands()).channels(), window);
        int width = (int) window.extent(1);
        read(window, (y, row) -> Interleaving.unpack(row, 0, tile.channels(), (int) (y - window.lo(0)) * width, width));
        return tile;
    }

    void read(Domain window, RowSink sink) {
        requireNarrow(window);
        RowRestorer restorer = new RowRestorer(samples, (int) blocks.width());
        byte[] cells = new byte[(int) window.extent(1) * filler.length * samples.bands()];
        try {
            Domain steps = blocks.meeting(window);
            for (long row = steps.lo(0); row <= steps.hi(0); row++) {
                StopSignal.check();
                long top = row * blocks.height();
                Domain part =
                        window.with(0, Math.max(top, window.lo(0)), Math.min(top + blocks.height() - 1, window.hi(0)));
                readRowOfBlocks(part, restorer, cells, sink);
            }
        } catch (EOFException e) {
            throw Directory.damaged("a strip or tile has too few bytes");
        } catch (IOException e) {
            throw Directory.damaged("a strip or tile cannot be unpacked (" + e.getMessage() + ")");
        }
    }

    private void requireNarrow(Domain window) {
        if (window.extent(1) * filler.length * samples.bands() > MOST_ROW_BYTES
                || blocks.meeting(window).extent(1) * samples.planes() > MOST_OPEN_BLOCKS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "a row of a TIFF may take %d MB and cross %d strips or tiles",
                            MOST_ROW_BYTES >> 20, MOST_OPEN_BLOCKS)
                    .advise("Write the file with tiles, as gdal_translate -co TILED=YES does.");
        }
    }

    private void readRowOfBlocks(Domain window, RowRestorer restorer, byte[] cells, RowSink sink) throws IOException {
        Domain steps = blocks.meeting(window);
        int planes = samples.planes();
        List<Optional<InputStream>> open = new ArrayList<>();
        try {
            for (int n = 0; n < steps.extent(1) * planes; n++) {
                open.add(
                        blocks.open(n % planes, steps.lo(0), steps.lo(1) + n / planes, window.lo(0) % blocks.height()));
            }
            for (int at = 0, end = open.contains(Optional.empty()) ? cells.length : 0; at < end; at += filler.length) {
                System.arraycopy(filler, 0, cells, at, filler.length);
            }
            for (long y = window.lo(0); y <= window.hi(0); y++) {
                for (int n = 0; n < open.size(); n++) {
                    if (open.get(n).isPresent()) {
                        long left = (steps.lo(1) + n / planes) * blocks.width();
                        place(restorer.next(open.get(n).get()), n % planes, left, window, cells);
                    }
                }
                sink.accept(y, cells);
            }
            for (InputStream block : written(open)) {
                blocks.finish(block);
            }
        } finally {
            for (InputStream block : written(open)) {
                block.close();
            }
        }
    }

    private static List<InputStream> written(List<Optional<InputStream>> blocks) {
        return blocks.stream().flatMap(Optional::stream).toList();
    }

    /** Copies the pixels that the window wants from the row of a block whose first column is {@code left}. */
    private void place(byte[] blockRow, int plane, long left, Domain window, byte[] cells) {
        long first = Math.max(left, window.lo(1));
        int count = (int) (Math.min(left + blocks.width(), window.hi(1) + 1) - first);
        int pixelBytes = samples.pixelBytes();
        int cellBytes = pixelBytes * samples.planes();
        int from = (int) (first - left) * pixelBytes;
        int to = (int) (first - window.lo(1)) * cellBytes + plane * pixelBytes;
        if (!samples.planar()) {
            System.arraycopy(blockRow, from, cells, to, count * pixelBytes);
            return;
        }
        for (int part = 0; part < pixelBytes; part++) {
            for (int x = 0; x < count; x++) {
                cells[to + x * cellBytes + part] = blockRow[from + x * pixelBytes + part];
            }
        }
    }
}
