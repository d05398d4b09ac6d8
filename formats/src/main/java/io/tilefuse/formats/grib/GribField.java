package io.tilefuse.formats.grib;

import io.tilefuse.formats.grib.grid.GribGrid;
import io.tilefuse.formats.grib.grid.PointOrder;
import io.tilefuse.formats.grib.packing.Bitmap;
import io.tilefuse.formats.grib.packing.SimplePacking;
import io.tilefuse.formats.grib.packing.ValuePacking;
import io.tilefuse.formats.grib.product.GribProduct;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * One field of a message, whose values have not been read.
 *
 * @param position of its message in the file
 * @param count of the values in the data, if the message states it
 */
record GribField(
        long position,
        GribProduct product,
        GribGrid grid,
        ValuePacking packing,
        OptionalLong count,
        Optional<Bytes> bitmap,
        Bytes data) {
    /** Whether some of its rows can be read without the others. */
    boolean isReadInParts() {
        return packing instanceof SimplePacking
                && bitmap.isEmpty()
                && grid.points().isByRows();
    }

    /** The values of some rows, which must be all unless it {@link #isReadInParts}. */
    Channel rows(long first, long rows) {
        PointOrder points = grid.points();
        long all = points.rows() * points.columns();
        if (isReadInParts() && packing instanceof SimplePacking simple) {
            requireCount(all);
            return simple.unpack(data, all, first * points.columns(), (int) (rows * points.columns()));
        }
        Optional<Bitmap> mask = bitmap.map(bits -> new Bitmap(bits, (int) all));
        int stored = mask.map(Bitmap::count).orElse((int) all);
        if (stored == 0) {
            return mask.orElseThrow().spread(Channel.allocate(packing.type(), 0));
        }
        requireCount(stored);
        Channel values = packing.unpack(data, stored);
        return points.inRows(mask.map(present -> present.spread(values)).orElse(values));
    }

    private void requireCount(long points) {
        if (count.orElse(points) != points) {
            throw GribErrors.damaged("the message at byte %d has %d values for %d points"
                    .formatted(position, count.getAsLong(), points));
        }
    }
}
