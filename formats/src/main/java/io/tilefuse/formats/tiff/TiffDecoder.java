package io.tilefuse.formats.tiff;

import io.tilefuse.formats.RawCells;
import io.tilefuse.formats.Spool;
import io.tilefuse.formats.request.DecodeRequest;
import io.tilefuse.model.DecodedArray;
import io.tilefuse.model.Domain;
import io.tilefuse.model.ErrorCode;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.ZipException;

/**
 * Unpacks a window of a TIFF into rows of raw cells.
 *
 * <p>The blocks that lie side by side are open together, as streams, and each gives one row in turn. So memory holds
 * a row of pixels and the state of the codecs, however large a block is, and blocks outside the window are not read.
 */
public final class TiffDecoder {
    private static final int MOST_ROW_BYTES = 32 << 20;
    private static final int MOST_OPEN_BLOCKS = 4096;

    private final Compression compression;
    private final Samples samples;
    private final Blocks blocks;
    private final Domain window;
    private final Domain steps;
    private final int sampleBytes;
    private final byte[] blockRow;
    private final byte[] windowRow;
    private final Consumer<byte[]> restorer;

    private TiffDecoder(DecodeRequest request) {
        Directory directory = new Directory(request.bytes());
        this.compression = Compression.of(directory);
        this.samples = Samples.of(directory, compression);
        this.blocks = new Blocks(request.bytes(), directory, compression, samples);
        this.window = request.window(blocks.image(), DecodeRequest.PICTURE_AXES);
        this.steps = blocks.meeting(window);
        this.sampleBytes = samples.storedBytes();
        long blockRowBytes = blocks.width() * sampleBytes;
        long windowRowBytes = window.extent(1) * sampleBytes * samples.planes();
        if (Math.max(blockRowBytes, windowRowBytes) > MOST_ROW_BYTES
                || steps.extent(1) * samples.planes() > MOST_OPEN_BLOCKS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "a row of a TIFF may take %d MB and cross %d strips or tiles",
                            MOST_ROW_BYTES >> 20, MOST_OPEN_BLOCKS)
                    .advise("Read narrower windows of a tiled file with the option subsetDomain.");
        }
        this.blockRow = new byte[(int) blockRowBytes];
        this.windowRow = new byte[(int) windowRowBytes];
        this.restorer = samples.restorer(blockRow.length);
    }

    public static DecodedArray decode(DecodeRequest request) throws IOException {
        TiffDecoder decoder = new TiffDecoder(request);
        Spool cells = request.workspace().spool();
        try {
            for (long row = decoder.steps.lo(0); row <= decoder.steps.hi(0); row++) {
                decoder.copyRowOfBlocks(row, cells);
            }
        } catch (EOFException e) {
            throw Directory.damaged("a strip or tile has too few bytes");
        } catch (ZipException e) {
            throw Directory.damaged("a strip or tile does not inflate (" + e.getMessage() + ")");
        }
        return new DecodedArray(
                RawCells.over(cells, decoder.samples.cellType(), decoder.window), DecodeRequest.PICTURE_AXES);
    }

    private void copyRowOfBlocks(long row, Spool out) throws IOException {
        int planes = samples.planes();
        List<DataInputStream> open = new ArrayList<>();
        try {
            for (int n = 0; n < steps.extent(1) * planes; n++) {
                open.add(new DataInputStream(blocks.open(n % planes, row, steps.lo(1) + n / planes)));
            }
            long top = row * blocks.height();
            long first = Math.max(top, window.lo(0));
            long end = Math.min(top + blocks.height(), window.hi(0) + 1);
            for (DataInputStream block : open) {
                block.skipNBytes((first - top) * blockRow.length);
            }
            for (long y = first; y < end; y++) {
                for (int n = 0; n < open.size(); n++) {
                    open.get(n).readFully(blockRow);
                    restorer.accept(blockRow);
                    place(n % planes, (steps.lo(1) + n / planes) * blocks.width());
                }
                out.write(windowRow);
            }
            if (compression == Compression.DEFLATE) {
                // The inflater checks its sum only at the end of the stream.
                for (DataInputStream block : open) {
                    block.transferTo(OutputStream.nullOutputStream());
                }
            }
        } finally {
            for (DataInputStream block : open) {
                block.close();
            }
        }
    }

    /** Copies the pixels that the window wants from the row of a block whose first column is {@code left}. */
    private void place(int plane, long left) {
        long first = Math.max(left, window.lo(1));
        int count = (int) (Math.min(left + blocks.width(), window.hi(1) + 1) - first);
        int cellBytes = sampleBytes * samples.planes();
        int from = (int) (first - left) * sampleBytes;
        int to = (int) (first - window.lo(1)) * cellBytes + plane * sampleBytes;
        if (!samples.planar()) {
            System.arraycopy(blockRow, from, windowRow, to, count * sampleBytes);
            return;
        }
        for (int part = 0; part < sampleBytes; part++) {
            for (int x = 0; x < count; x++) {
                windowRow[to + x * cellBytes + part] = blockRow[from + x * sampleBytes + part];
            }
        }
    }
}
