package io.tilefuse.formats.grib.packing;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;

/** A packing that is refused by its name. */
record UnknownPacking(String name) implements ValuePacking {
    @Override
    public Channel unpack(Bytes data, int count) {
        throw refusal();
    }

    @Override
    public void requireSupported() {
        throw refusal();
    }

    private RasqlException refusal() {
        return GribErrors.unsupported(
                "fields with " + name, "Repack the file with ecCodes: grib_set -r -s packingType=grid_simple IN OUT.");
    }
}
