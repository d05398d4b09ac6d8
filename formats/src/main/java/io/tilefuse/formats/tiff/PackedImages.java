package io.tilefuse.formats.tiff;

import io.tilefuse.formats.io.PackingBatch;
import io.tilefuse.formats.io.SendBuffer;
import io.tilefuse.formats.picture.Scanlines;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The compressed blocks of an image and of its overviews, which wait until their directories have been written. Each row
 * is passed on to the next overview as it comes, so memory holds no more than one stripe of each.
 */
final class PackedImages implements AutoCloseable {
    /** Puts a row of pixels into an array, at an offset. */
    private interface RowFiller {
        void fill(byte[] into, int offset);
    }

    private static final class Level {
        private final BlockLayout layout;
        private final long[] sizes;
        private final SendBuffer unsent = new SendBuffer();
        private byte[] stripe = {};
        private int rows;

        Level(BlockLayout layout) {
            this.layout = layout;
            this.sizes = new long[(int) layout.count()];
        }
    }

    private final List<Level> levels;
    private final Halving halving;
    private final UnaryOperator<byte[]> compressor;
    private final PackingBatch batch;

    /** Each layout is half the one before. */
    PackedImages(List<BlockLayout> layouts, Halving halving, UnaryOperator<byte[]> compressor, PackingBatch batch) {
        this.levels = layouts.stream().map(Level::new).toList();
        this.halving = halving;
        this.compressor = compressor;
        this.batch = batch;
    }

    /** Takes all rows of the image, and gives the sizes of each level's blocks. */
    List<long[]> pack(Scanlines rows) throws IOException {
        for (int y = 0; y < levels.get(0).layout.height(); y++) {
            add(0, rows::next);
        }
        batch.flush();
        return levels.stream().map(level -> level.sizes).toList();
    }

    private void add(int depth, RowFiller row) throws IOException {
        Level level = levels.get(depth);
        BlockLayout layout = level.layout;
        int first = level.rows / layout.blockHeight() * layout.across();
        int y = level.rows++ % layout.blockHeight();
        if (y == 0) {
            level.stripe = new byte[layout.rowsIn(first) * layout.rowBytes()];
        }
        byte[] stripe = level.stripe;
        row.fill(stripe, y * layout.rowBytes());
        // A tile's height is even, so both rows of a pair are in one stripe.
        if (depth + 1 < levels.size() && (y % 2 == 1 || level.rows == layout.height())) {
            add(
                    depth + 1,
                    (into, offset) -> halving.halve(
                            stripe,
                            (y - y % 2) * layout.rowBytes(),
                            y * layout.rowBytes(),
                            layout.width(),
                            into,
                            offset));
        }
        if (y == layout.rowsIn(first) - 1) {
            level.stripe = new byte[0];
            for (int next = first; next < first + layout.across(); next++) {
                int block = next;
                batch.add(layout.plainBytes(block), () -> compressor.apply(layout.cut(stripe, block)), packed -> {
                    level.sizes[block] = packed.length;
                    level.unsent.write(packed);
                });
            }
        }
    }

    /** The smallest overview comes first, as a COG has it. */
    void sendTo(OutputStream out) throws IOException {
        for (int depth = levels.size() - 1; depth >= 0; depth--) {
            levels.get(depth).unsent.sendTo(out);
        }
    }

    @Override
    public void close() {
        levels.forEach(level -> level.unsent.close());
    }
}
