package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.jpeg2000.Codestream;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;

/** Codes as the pixels of a JPEG 2000 codestream: template 5.40. */
record Jpeg2000Packing(LinearScale scale) implements ValuePacking {
    @Override
    public Channel unpack(Bytes data, int count) {
        Codestream stream = Codestream.of(data);
        Domain picture = stream.domain();
        if (picture.cells() != count || stream.bands() != 1) {
            throw GribErrors.damaged(
                    "a field of %d values has a JPEG 2000 picture of %d".formatted(count, picture.cells()));
        }
        int[] codes = (int[])
                Tiles.gather(stream.cells(Atom.LONG, 0), picture).channel(0).values();
        float[] values = new float[count];
        scale.apply(codes, count, values, 0);
        return new Channel(Atom.FLOAT, values, null);
    }
}
