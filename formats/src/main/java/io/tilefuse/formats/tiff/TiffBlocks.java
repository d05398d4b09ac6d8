package io.tilefuse.formats.tiff;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.io.SpoolSource;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The strips or tiles of an image. A strip is a tile as wide as the image. All are checked to lie in the file. */
final class TiffBlocks {
    /** A larger block is not taken as one tile. */
    static final long MOST_WHOLE_BYTES = Math.min(32 << 20, ChunkedArray.MOST_CHUNK_BYTES / 4);

    private final Bytes file;
    private final Directory directory;
    private final Compression compression;
    private final SampleLayout samples;
    private final SpoolSource workspace;
    private final Domain image;
    private final Grid grid;
    private final Domain steps;
    private final long[] offsets;
    private final long[] byteCounts;

    /** Blocks that are read in parts, expanded once so that no part has to unpack all that comes before it. */
    private final Map<Integer, Spool> expanded = new HashMap<>();

    TiffBlocks(Bytes file, Directory directory, SpoolSource workspace) {
        this.file = file;
        this.directory = directory;
        this.compression = Compression.of(directory);
        this.samples = SampleLayout.of(directory, compression);
        this.workspace = workspace;
        this.image = Domain.ofExtents(directory.size(Tag.IMAGE_LENGTH), directory.size(Tag.IMAGE_WIDTH));
        boolean tiled = directory.has(Tag.TILE_WIDTH);
        long rows = tiled
                ? directory.size(Tag.TILE_LENGTH)
                : Math.min(image.extent(0), directory.number(Tag.ROWS_PER_STRIP, Long.MAX_VALUE));
        if (rows == 0) {
            throw Directory.damaged("its " + Tag.ROWS_PER_STRIP + " is 0");
        }
        this.grid = new Grid(Domain.ofExtents(rows, tiled ? directory.size(Tag.TILE_WIDTH) : image.extent(1)));
        this.steps = grid.steps(image);
        this.offsets = directory.numbers(tiled ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS);
        this.byteCounts = directory.numbers(tiled ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS);
        check();
    }

    private void check() {
        int count = offsets.length;
        if (count % samples.planes() != 0 || count / samples.planes() != steps.cells() || byteCounts.length != count) {
            throw Directory.damaged("its " + count + " strips or tiles do not match its size");
        }
        double unpacked = 0;
        for (int block = 0; block < count; block++) {
            if ((offsets[block] == 0) != (byteCounts[block] == 0)) {
                throw Directory.damaged("a strip or tile has a place but no size, or the reverse");
            }
            if (byteCounts[block] > file.size() - offsets[block]) {
                throw Directory.damaged("it is cut off");
            }
            unpacked += offsets[block] == 0 ? 0 : (double) rowsIn(block) * samples.storedBytes(width());
        }
        // Blocks may share their bytes, so only the size of the whole file bounds what is unpacked.
        if (unpacked / compression.mostExpansion > file.size()) {
            throw Directory.damaged("it is too short for " + image.extent(1) + " by " + image.extent(0) + " pixels");
        }
        if (compression.isPictorial() && isLarge(ChunkedArray.MOST_CHUNK_BYTES / 2)) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "a %s block of %d by %d pixels takes more than an eighth of the heap",
                            compression, width(), height())
                    .advise("Raise -Xmx, or write smaller strips or tiles.");
        }
    }

    SampleLayout samples() {
        return samples;
    }

    /** The image's domain: y, then x. */
    Domain image() {
        return image;
    }

    long height() {
        return grid.unit().extent(0);
    }

    long width() {
        return grid.unit().extent(1);
    }

    /** Whether the blocks of all bands at one place take more than this many bytes. */
    boolean isLarge(long bytes) {
        return grid.unit().cells() > bytes / samples.pixelBytes() / samples.planes();
    }

    /** The rows and columns of the blocks that meet the window. */
    Domain meeting(Domain window) {
        return grid.steps(window);
    }

    /** Says that the blocks which meet the window are about to be read. Of a large one only a part may be. */
    void expect(Domain window) {
        Domain met = meeting(window);
        for (int plane = 0; plane < samples.planes() && !isLarge(MOST_WHOLE_BYTES); plane++) {
            for (long row = met.lo(0); row <= met.hi(0); row++) {
                for (long column = met.lo(1); column <= met.hi(1); column++) {
                    int block = number(plane, row, column);
                    file.expect(offsets[block], byteCounts[block]);
                }
            }
        }
    }

    private int number(int plane, long row, long column) {
        return (int) (plane * steps.cells() + row * steps.extent(1) + column);
    }

    /** The expanded bytes of a block from one of its rows on, or nothing if it was never written. */
    Optional<InputStream> open(int plane, long row, long column, long firstRow) throws IOException {
        int block = number(plane, row, column);
        if (offsets[block] == 0) {
            return Optional.empty();
        }
        boolean spooled = compression != Compression.NONE && isLarge(MOST_WHOLE_BYTES);
        InputStream in = spooled ? new BufferedInputStream(spool(block).open()) : expand(block);
        try {
            in.skipNBytes(firstRow * samples.storedBytes(width()));
        } catch (IOException e) {
            in.close();
            throw e;
        }
        return Optional.of(in);
    }

    /** Reads on to a block's checksum, which follows the rows that were wanted. */
    void finish(InputStream block) throws IOException {
        if (compression.hasChecksum() && !isLarge(MOST_WHOLE_BYTES) && block.read() >= 0) {
            long most = height() * samples.storedBytes(width());
            if (block.skip(most) == most) {
                throw Directory.damaged("a strip or tile has too many bytes");
            }
        }
    }

    synchronized void release() {
        expanded.values().forEach(Spool::close);
    }

    private synchronized Spool spool(int block) throws IOException {
        Spool spool = expanded.get(block);
        if (spool == null) {
            spool = workspace.spool();
            try (InputStream in = expand(block)) {
                byte[] row = new byte[(int) samples.storedBytes(width())];
                // Asking for one row too many reaches the checksum.
                int length = row.length;
                for (long y = 0; y <= height() && length == row.length; y++) {
                    length = in.readNBytes(row, 0, row.length);
                    keep(spool, row, length);
                }
            }
            expanded.put(block, spool);
        }
        return spool;
    }

    /** A full disk must not pass for a damaged block. */
    static void keep(Spool spool, byte[] bytes, int length) {
        try {
            spool.write(bytes, 0, length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private InputStream expand(int block) throws IOException {
        if (compression == Compression.DEFLATE
                && !isLarge(MOST_WHOLE_BYTES)
                && byteCounts[block] <= 2 * MOST_WHOLE_BYTES) {
            return inflate(block);
        }
        InputStream stored = file.open(offsets[block], byteCounts[block]);
        if (!compression.isPictorial()) {
            return compression.expand(stored);
        }
        long rows = directory.has(Tag.TILE_WIDTH) ? height() : rowsIn(block);
        return new ByteArrayInputStream(new PictorialBlock(directory, samples, (int) width(), (int) rows)
                .expand(compression, stored.readAllBytes()));
    }

    /** It is much faster at once. A stream allows for a block that is padded, and says what is wrong with a damaged one. */
    private InputStream inflate(int block) throws IOException {
        ByteBuffer coded = ByteBuffer.allocate((int) byteCounts[block]);
        file.read(offsets[block], coded);
        try {
            return new ByteArrayInputStream(
                    Unpacking.zlib(coded.array(), (int) (height() * samples.storedBytes(width()))));
        } catch (RasqlException unusual) {
            return compression.expand(new ByteArrayInputStream(coded.array()));
        }
    }

    /** How many of a block's rows are inside the image. */
    private long rowsIn(int block) {
        return Math.min(height(), image.extent(0) - block % steps.cells() / steps.extent(1) * height());
    }
}
