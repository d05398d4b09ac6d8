package io.tilefuse.formats.grib.grid;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.List;
import java.util.Optional;

/** Where the points of a field lie. Two that are equal have the same points in the same order. */
public interface GribGrid {
    /** The rows and columns, and the order in which their points are stored. */
    PointOrder points();

    /** The axis of the rows, and then that of the columns. Both run as the points are scanned. */
    List<Axis> axes();

    /** None for longitude and latitude, which the centres give on a sphere and everybody takes as they are. */
    Optional<Crs> crs();

    /** A word that tells it from most other grids in the name of a variable. */
    default String label() {
        return points().columns() + "x" + points().rows();
    }
}
