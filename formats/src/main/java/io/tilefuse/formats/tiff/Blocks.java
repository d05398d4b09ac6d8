package io.tilefuse.formats.tiff;

import io.tilefuse.formats.Bytes;
import io.tilefuse.model.Domain;
import io.tilefuse.model.Grid;
import java.io.InputStream;

/** The strips or tiles of an image. A strip is a tile as wide as the image. All are checked to lie in the file. */
final class Blocks {
    private final Bytes file;
    private final Compression compression;
    private final Domain image;
    private final Grid grid;
    private final Domain steps;
    private final Directory.Field offsets;
    private final Directory.Field byteCounts;

    Blocks(Bytes file, Directory directory, Compression compression, Samples samples) {
        this.file = file;
        this.compression = compression;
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
        this.offsets = directory.field(tiled ? Tag.TILE_OFFSETS : Tag.STRIP_OFFSETS);
        this.byteCounts = directory.field(tiled ? Tag.TILE_BYTE_COUNTS : Tag.STRIP_BYTE_COUNTS);
        check(samples);
    }

    private void check(Samples samples) {
        if (offsets.count() % samples.planes() != 0 || offsets.count() / samples.planes() != steps.cells()) {
            throw Directory.damaged("its " + offsets.count() + " strips or tiles do not match its size");
        }
        for (long block = 0; block < offsets.count(); block++) {
            long offset = offsets.get(block);
            long length = byteCounts.get(block);
            if (offset == 0 || length == 0) {
                throw Directory.notSupported("strips or tiles that were never written");
            }
            if (length > file.size() - offset) {
                throw Directory.damaged("it is cut off");
            }
        }
        // Blocks may share their bytes, so only the size of the whole file bounds what is unpacked.
        double unpacked =
                (double) image.extent(0) * steps.extent(1) * width() * samples.storedBytes() * samples.planes();
        if (unpacked / compression.mostExpansion() > file.size()) {
            throw Directory.damaged("it is too short for " + image.extent(1) + " by " + image.extent(0) + " pixels");
        }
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

    /** The rows and columns of the blocks that meet the window. */
    Domain meeting(Domain window) {
        return grid.steps(window);
    }

    /** The expanded bytes of one block. The caller closes the stream. */
    InputStream open(int plane, long row, long column) {
        long block = plane * steps.cells() + row * steps.extent(1) + column;
        return compression.expand(file.open(offsets.get(block), byteCounts.get(block)));
    }
}
