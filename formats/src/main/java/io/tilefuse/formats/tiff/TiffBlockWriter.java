package io.tilefuse.formats.tiff;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.io.PackingBatch;
import io.tilefuse.formats.io.SendBuffer;
import io.tilefuse.formats.picture.PictureLayout;
import io.tilefuse.formats.picture.Scanlines;
import io.tilefuse.formats.request.Options;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Cuts rows into strips or tiles, and writes them behind their directory.
 *
 * <p>A directory holds the size of each block, and a stream cannot be rewound. Plain blocks have known sizes and go
 * straight out. Compressed ones wait in a buffer until all are known.
 */
final class TiffBlockWriter {
    private static final int STRIP_BYTES = 256 * 1024;

    private final Compression compression;
    private final int level;
    private final boolean big;
    private final boolean tiled;
    private final int pixelBytes;
    private final int rowBytes;
    private final long height;
    private final int blockWidth;
    private final int blockHeight;
    private final int across;
    private final int count;

    TiffBlockWriter(Options parameters, PictureLayout canvas, int pixelBytes, boolean cloud) {
        this.compression = cloud && !parameters.has("COMPRESS")
                ? Compression.DEFLATE
                : Compression.valueOf(parameters.choice("COMPRESS", "NONE", "DEFLATE", "LZW", "ZSTD"));
        this.level = compression == Compression.ZSTD
                ? parameters.integer("ZSTD_LEVEL", 1, 22, 3)
                : parameters.integer("ZLEVEL", 1, 9, 6);
        this.big = parameters
                .choice("BIGTIFF", "IF_NEEDED", "IF_SAFER", "NO", "YES")
                .equals("YES");
        this.tiled = cloud || List.of("YES", "TRUE").contains(parameters.choice("TILED", "NO", "YES", "FALSE", "TRUE"));
        this.pixelBytes = pixelBytes;
        this.height = canvas.height();
        require(canvas.width() <= Image.MOST_ROW_BYTES / pixelBytes && height <= Integer.MAX_VALUE, canvas);
        this.rowBytes = (int) canvas.width() * pixelBytes;
        this.blockWidth = tiled ? side(parameters, "BLOCKXSIZE") : (int) canvas.width();
        this.blockHeight = tiled ? side(parameters, "BLOCKYSIZE") : (int) Math.min(height, 1 + STRIP_BYTES / rowBytes);
        this.across = 1 + ((int) canvas.width() - 1) / blockWidth;
        long blocks = across * (1 + (height - 1) / blockHeight);
        require(
                blocks <= 1 << 22
                        && (long) across * blockWidth * pixelBytes * blockHeight <= ChunkedArray.MOST_CHUNK_BYTES,
                canvas);
        this.count = (int) blocks;
    }

    private static int side(Options parameters, String key) {
        int side = parameters.integer(key, 16, 4096, 256);
        if (side % 16 != 0) {
            throw parameters.invalid(key, "a multiple of 16");
        }
        return side;
    }

    private static void require(boolean fits, PictureLayout canvas) {
        if (!fits) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a TIFF of %d by %d such pixels is too large", canvas.width(), canvas.height())
                    .advise(
                            "A row may take 32 MB, a row of tiles a quarter of the heap, and a file may have 2^22 blocks.");
        }
    }

    void write(DirectoryWriter directory, Scanlines rows, PackingBatch batch, OutputStream out) throws IOException {
        directory.put(Tag.COMPRESSION, FieldType.SHORT, compression.code);
        if (tiled) {
            directory.put(Tag.TILE_WIDTH, FieldType.LONG, blockWidth).put(Tag.TILE_LENGTH, FieldType.LONG, blockHeight);
        } else {
            directory.put(Tag.ROWS_PER_STRIP, FieldType.LONG, blockHeight);
        }
        long[] sizes = IntStream.range(0, count).mapToLong(this::plainBytes).toArray();
        boolean plain = compression == Compression.NONE;
        try (SendBuffer unsent = new SendBuffer()) {
            if (plain) {
                directory.write(sizes, big, out);
                writePlain(rows, unsent, out);
            } else {
                pack(rows, batch, sizes, unsent);
                directory.write(sizes, big, out);
                unsent.sendTo(out);
            }
        }
    }

    private void writePlain(Scanlines rows, SendBuffer unsent, OutputStream out) throws IOException {
        for (int first = 0; first < count; first += across) {
            writeRowOfBlocks(first, rows, tiled ? unsent : out);
            if (tiled) {
                unsent.sendTo(out); // A row of tiles is too large to hold while a reader pauses.
            }
        }
    }

    private void writeRowOfBlocks(int first, Scanlines rows, OutputStream out) throws IOException {
        byte[] stripe = stripe(first, rows);
        for (int block = first; block < first + across; block++) {
            out.write(cut(stripe, block));
        }
    }

    private void pack(Scanlines rows, PackingBatch batch, long[] sizes, OutputStream out) throws IOException {
        for (int first = 0; first < count; first += across) {
            byte[] stripe = stripe(first, rows);
            for (int next = first; next < first + across; next++) {
                int block = next;
                batch.add(plainBytes(block), () -> compression.compress(cut(stripe, block), level), packed -> {
                    sizes[block] = packed.length;
                    out.write(packed);
                });
            }
        }
        batch.flush();
    }

    /** A tile is filled up past the image's edge, but the last strip is not. */
    private int plainBytes(int block) {
        return (tiled ? blockHeight : rowsIn(block)) * blockWidth * pixelBytes;
    }

    private int rowsIn(int block) {
        return (int) Math.min(blockHeight, height - (long) (block / across) * blockHeight);
    }

    /** The rows of the blocks that lie side by side, from this one on. */
    private byte[] stripe(int first, Scanlines rows) {
        byte[] stripe = new byte[rowsIn(first) * rowBytes];
        for (int y = 0; y < rowsIn(first); y++) {
            rows.next(stripe, y * rowBytes);
        }
        return stripe;
    }

    private byte[] cut(byte[] stripe, int block) {
        if (!tiled) {
            return stripe;
        }
        int lineBytes = blockWidth * pixelBytes;
        int left = block % across * lineBytes;
        byte[] tile = new byte[plainBytes(block)];
        for (int y = 0; y < rowsIn(block); y++) {
            System.arraycopy(stripe, y * rowBytes + left, tile, y * lineBytes, Math.min(lineBytes, rowBytes - left));
        }
        return tile;
    }
}
