package io.tilefuse.views.drawing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.formats.io.SendBuffer;
import io.tilefuse.formats.png.ColouredPng;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.type.NullSet;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.IntBuffer;
import java.util.Collections;
import java.util.Iterator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Writes a map as a picture. A large one is drawn in stripes, so it takes no more memory than a few tiles. */
public enum MapFormat {
    PNG(4),
    JPEG(3);

    private static final int STRIPE_PIXELS = 1 << 17;

    /** A PNG of up to so many pixels is held whole, so that it can get a palette. */
    private static final int MOST_HELD = 1 << 20;

    private final int bands;

    MapFormat(int bands) {
        this.bands = bands;
    }

    public String mediaType() {
        return "image/" + name().toLowerCase(Locale.ROOT);
    }

    /** The cells are gone before the reader gets the chance to pause. */
    public void write(Overlay map, OutputStream reader) throws IOException {
        try (SendBuffer unsent = new SendBuffer()) {
            if (this == PNG && map.width() * map.height() <= MOST_HELD) {
                IntBuffer pixels = IntBuffer.allocate(map.width() * map.height());
                stripes(map).forEachRemaining(pixels::put);
                ColouredPng.write(pixels.array(), map.width(), unsent);
            } else {
                writeStripes(map, unsent);
            }
            unsent.sendTo(reader);
        }
    }

    private static Iterator<int[]> stripes(Overlay map) {
        int rows = STRIPE_PIXELS / map.width() + 1;
        return IntStream.iterate(0, top -> top < map.height(), top -> top + rows)
                .mapToObj(top -> map.rows(top, Math.min(rows, map.height() - top)))
                .iterator();
    }

    private void writeStripes(Overlay map, OutputStream out) throws IOException {
        Iterator<int[]> left = stripes(map);
        CellSource stripes = () -> left.hasNext() ? split(left.next()) : null;
        ArrayOutline picture = ArrayOutline.plain(
                StructType.numbered(Collections.nCopies(bands, Atom.CHAR)),
                Domain.ofExtents(map.width(), map.height()),
                NullSet.NONE);
        Formats.encoder(name(), this == PNG ? "ZLEVEL=1" : "", picture)
                .write(Domain.ofExtents(map.height(), map.width()), stripes, out);
    }

    private Tile split(int[] pixels) {
        return new Tile(
                Domain.ofExtents(pixels.length),
                IntStream.range(0, bands)
                        .mapToObj(band -> {
                            byte[] levels = new byte[pixels.length];
                            for (int n = 0; n < levels.length; n++) {
                                levels[n] = (byte) (pixels[n] >> (Byte.SIZE * (3 - band)));
                            }
                            return new Channel(Atom.CHAR, levels, null);
                        })
                        .toList());
    }
}
