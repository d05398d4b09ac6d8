package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.io.Spool;
import io.tilefuse.formats.picture.Picture;
import io.tilefuse.formats.png.PngDecoder;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.tile.Channel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Codes as the pixels of a PNG: template 5.41. Codes of 24 or 32 bits have a byte in each band. */
record PngPacking(LinearScale scale) implements ValuePacking {
    @Override
    public Channel unpack(Bytes data, int count) {
        OpenRequest request = new OpenRequest(data, Optional.empty(), () -> new Spool(ChunkedArray.MOST_CHUNK_BYTES));
        try (Picture picture = PngDecoder.open(request)) {
            if (picture.domain().cells() != count) {
                throw GribErrors.damaged("a field of %d values has a PNG of %d"
                        .formatted(count, picture.domain().cells()));
            }
            int[] codes = new int[count];
            for (Channel band :
                    Tiles.gather(picture.plainCells(), picture.domain()).channels()) {
                int bits = band.type().bytes() * Byte.SIZE;
                for (int n = 0; n < count; n++) {
                    codes[n] = (codes[n] << bits) | (int) band.get(n);
                }
            }
            float[] values = new float[count];
            scale.apply(codes, count, values, 0);
            return new Channel(Atom.FLOAT, values, null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
