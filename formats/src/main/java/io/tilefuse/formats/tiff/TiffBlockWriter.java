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
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * Cuts rows into strips or tiles, and writes them behind their directory.
 *
 * <p>A directory holds the size of each block, and a stream cannot be rewound. Plain blocks have known sizes and go
 * straight out. Compressed ones, and those of a file with overviews, wait in a buffer until all are known.
 */
final class TiffBlockWriter {
    private static final int STRIP_BYTES = 256 * 1024;

    private final Compression compression;
    private final int level;
    private final boolean big;

    /** The image, and then its overviews. */
    private final List<BlockLayout> layouts = new ArrayList<>();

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
        boolean tiled =
                cloud || List.of("YES", "TRUE").contains(parameters.choice("TILED", "NO", "YES", "FALSE", "TRUE"));
        require(canvas.width() <= Image.MOST_ROW_BYTES / pixelBytes && canvas.height() <= Integer.MAX_VALUE, canvas);
        int width = (int) canvas.width();
        int height = (int) canvas.height();
        BlockLayout layout = new BlockLayout(
                width,
                height,
                pixelBytes,
                tiled,
                tiled ? side(parameters, "BLOCKXSIZE") : width,
                tiled ? side(parameters, "BLOCKYSIZE") : Math.min(height, 1 + STRIP_BYTES / (width * pixelBytes)));
        long stripeBytes = (long) layout.across() * layout.blockWidth() * pixelBytes * layout.blockHeight();
        require(layout.count() <= 1 << 22 && stripeBytes <= ChunkedArray.MOST_CHUNK_BYTES, canvas);
        layouts.add(layout);
        while (cloud && layout.count() > 1 && !parameters.text("OVERVIEWS", "").equalsIgnoreCase("NONE")) {
            layout = layout.halved();
            layouts.add(layout);
        }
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

    void write(DirectoryWriter directory, Scanlines rows, Halving halving, PackingBatch batch, OutputStream out)
            throws IOException {
        directory.put(Tag.COMPRESSION, FieldType.SHORT, compression.code);
        List<DirectoryWriter> directories = new ArrayList<>();
        for (BlockLayout layout : layouts) {
            DirectoryWriter own = directories.isEmpty() ? directory : directory.ofOverview();
            layout.describe(own);
            directories.add(own);
        }
        if (compression == Compression.NONE && layouts.size() == 1) {
            BlockLayout layout = layouts.get(0);
            long[] sizes = IntStream.range(0, (int) layout.count())
                    .mapToLong(layout::plainBytes)
                    .toArray();
            DirectoryWriter.write(directories, List.of(sizes), big, out);
            writePlain(layout, rows, out);
            return;
        }
        UnaryOperator<byte[]> compressor =
                block -> compression == Compression.NONE ? block : compression.compress(block, level);
        try (PackedImages images = new PackedImages(layouts, halving, compressor, batch)) {
            DirectoryWriter.write(directories, images.pack(rows), big, out);
            images.sendTo(out);
        }
    }

    private static void writePlain(BlockLayout layout, Scanlines rows, OutputStream out) throws IOException {
        try (SendBuffer unsent = new SendBuffer()) {
            for (int first = 0; first < layout.count(); first += layout.across()) {
                writeStripe(layout, first, rows, layout.tiled() ? unsent : out);
                if (layout.tiled()) {
                    unsent.sendTo(out); // A row of tiles is too large to hold while a reader pauses.
                }
            }
        }
    }

    private static void writeStripe(BlockLayout layout, int first, Scanlines rows, OutputStream out)
            throws IOException {
        byte[] stripe = new byte[layout.rowsIn(first) * layout.rowBytes()];
        for (int y = 0; y < layout.rowsIn(first); y++) {
            rows.next(stripe, y * layout.rowBytes());
        }
        for (int block = first; block < first + layout.across(); block++) {
            out.write(layout.cut(stripe, block));
        }
    }
}
