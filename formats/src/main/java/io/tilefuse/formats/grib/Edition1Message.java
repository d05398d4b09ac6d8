package io.tilefuse.formats.grib;

import io.tilefuse.formats.grib.grid.Edition1Grids;
import io.tilefuse.formats.grib.grid.GribGrid;
import io.tilefuse.formats.grib.packing.ValuePackings;
import io.tilefuse.formats.grib.product.Edition1Products;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.grib.section.Octets;
import io.tilefuse.formats.io.Bytes;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;

/** A message of GRIB 1: the sections of a product, perhaps a grid and a bitmap, and data. Each starts with its length. */
final class Edition1Message {
    private static final int HAS_GRID = 128;
    private static final int HAS_BITMAP = 64;
    private static final int BITMAP_HEAD = 6;
    private static final int DATA_HEAD = 11;

    /**
     * Three octets are too few for a long message. ECMWF sets this bit and counts in units of 120, and puts what that is
     * too much in the place of the data's length.
     */
    private static final int LONG_MESSAGE = 0x800000;

    private static final int LONG_UNIT = 120;

    private final HeaderWindow window;
    private long at;

    private Edition1Message(HeaderWindow window, long at) {
        this.window = window;
        this.at = at;
    }

    /** Hands over the field, and gives the end of the message. */
    static long read(HeaderWindow window, long position, Consumer<GribField> fields) {
        long length = window.section(position, 8).unsigned(5, 3);
        Edition1Message message = new Edition1Message(window, position + 8);
        Octets product = message.next();
        GribGrid grid = (product.at(8) & HAS_GRID) == 0 ? Edition1Grids.CATALOGUED : Edition1Grids.read(message.next());
        Optional<Bytes> bitmap = (product.at(8) & HAS_BITMAP) == 0 ? Optional.empty() : Optional.of(message.bitmap());

        Octets data = window.section(message.at, DATA_HEAD);
        long dataLength = data.unsigned(1, 3);
        if (length >= LONG_MESSAGE && dataLength < LONG_UNIT) {
            length = (length - LONG_MESSAGE) * LONG_UNIT - dataLength + 4;
            dataLength = position + length - MessageScan.END.length() - message.at;
        }
        if (position + length > window.file().size()) {
            throw GribErrors.damaged("it ends within the message at byte " + position);
        }
        if (dataLength < DATA_HEAD || message.at + dataLength > position + length - MessageScan.END.length()) {
            throw GribErrors.damaged("the data of the message at byte " + position + " do not fit in it");
        }
        fields.accept(new GribField(
                position,
                Edition1Products.read(product),
                grid,
                ValuePackings.ofEdition1(data, product.signed(27, 2)),
                OptionalLong.empty(),
                bitmap,
                window.file().slice(message.at + DATA_HEAD, dataLength - DATA_HEAD)));
        return position + length;
    }

    private Octets next() {
        long length = window.section(at, 3).unsigned(1, 3);
        if (at + length > window.file().size()) {
            throw GribErrors.damaged("it ends within the section at byte " + at);
        }
        at += length;
        return window.section(at - length, length);
    }

    private Bytes bitmap() {
        long start = at + BITMAP_HEAD;
        if (next().unsigned(5, 2) != 0) {
            throw Edition2Message.cataloguedBitmap();
        }
        return window.file().slice(start, at - start);
    }
}
