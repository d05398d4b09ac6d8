package io.tilefuse.formats.grib.grid;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.List;
import java.util.Optional;

/** A grid that is refused by its name, once a variable on it is read. */
record UnknownGrid(String name, String advice) implements GribGrid {
    static final UnknownGrid SPECTRAL =
            new UnknownGrid("spectral fields", "Put them on a grid first: cdo sp2gp IN OUT.");
    static final UnknownGrid REDUCED = new UnknownGrid(
            "reduced grids, whose rows differ in length,", "Fill the rows first: cdo setgridtype,regular IN OUT.");

    static UnknownGrid named(String name) {
        return new UnknownGrid(name, "Put the fields on a regular grid first, as with cdo remapbil or remapcon.");
    }

    @Override
    public PointOrder points() {
        throw GribErrors.unsupported(name, advice);
    }

    @Override
    public List<Axis> axes() {
        throw GribErrors.unsupported(name, advice);
    }

    @Override
    public Optional<Crs> crs() {
        return Optional.empty();
    }

    @Override
    public String label() {
        return name.split(" ", 2)[0];
    }
}
