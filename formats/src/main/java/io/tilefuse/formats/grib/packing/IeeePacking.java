package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;
import java.nio.ByteBuffer;

/** Floating-point numbers as they are. */
record IeeePacking(Atom type) implements ValuePacking {
    @Override
    public boolean marksHoles() {
        return true;
    }

    @Override
    public Channel unpack(Bytes data, int count) {
        if (data.size() < (long) count * type.bytes()) {
            throw GribErrors.damaged("a field has %d bytes for %d values".formatted(data.size(), count));
        }
        return DataSections.read(data, bytes -> {
            Channel values = Channel.allocate(type, count);
            values.readFrom(ByteBuffer.wrap(bytes), 0, count);
            byte[] present = null;
            for (int n = 0; n < count; n++) {
                if (Double.isNaN(type.toDouble(values.get(n)))) {
                    present = Holes.punch(present, count, n);
                    values.set(n, 0);
                }
            }
            return new Channel(type, values.values(), present);
        });
    }
}
