package io.tilefuse.formats.tiff;

/** How one image of a TIFF that is written is cut into strips or tiles. A stripe is the rows of the blocks that lie side by side. */
record BlockLayout(int width, int height, int pixelBytes, boolean tiled, int blockWidth, int blockHeight) {
    int across() {
        return 1 + (width - 1) / blockWidth;
    }

    long count() {
        return across() * (1 + (height - 1L) / blockHeight);
    }

    int rowBytes() {
        return width * pixelBytes;
    }

    int rowsIn(int block) {
        return (int) Math.min(blockHeight, height - (long) (block / across()) * blockHeight);
    }

    /** A tile is filled up past the image's edge, but the last strip is not. */
    int plainBytes(int block) {
        return (tiled ? blockHeight : rowsIn(block)) * blockWidth * pixelBytes;
    }

    byte[] cut(byte[] stripe, int block) {
        if (!tiled) {
            return stripe;
        }
        int lineBytes = blockWidth * pixelBytes;
        int left = block % across() * lineBytes;
        byte[] tile = new byte[plainBytes(block)];
        for (int y = 0; y < rowsIn(block); y++) {
            System.arraycopy(
                    stripe, y * rowBytes() + left, tile, y * lineBytes, Math.min(lineBytes, rowBytes() - left));
        }
        return tile;
    }

    /** That of the next overview. */
    BlockLayout halved() {
        return new BlockLayout(width - width / 2, height - height / 2, pixelBytes, tiled, blockWidth, blockHeight);
    }

    void describe(DirectoryWriter directory) {
        directory.put(Tag.IMAGE_WIDTH, FieldType.LONG, width).put(Tag.IMAGE_LENGTH, FieldType.LONG, height);
        if (tiled) {
            directory.put(Tag.TILE_WIDTH, FieldType.LONG, blockWidth).put(Tag.TILE_LENGTH, FieldType.LONG, blockHeight);
        } else {
            directory.put(Tag.ROWS_PER_STRIP, FieldType.LONG, blockHeight);
        }
    }
}
