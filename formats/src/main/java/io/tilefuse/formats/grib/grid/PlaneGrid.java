package io.tilefuse.formats.grib.grid;

import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Points that are evenly spaced in a projection, from a first one that is given by its latitude and longitude.
 *
 * @param mapping the projection and the Earth, as a CF grid mapping
 * @param width the metres from one column to the next
 */
record PlaneGrid(PointOrder points, GribPoint first, double width, double height, Map<String, Attribute> mapping)
        implements GribGrid {
    @Override
    public List<Axis> axes() {
        double[] start = Transform.between(GridMappings.geographic(mapping), GridMappings.system(mapping))
                .apply(first.longitude(), first.latitude());
        if (!Double.isFinite(start[0] + start[1]) || width <= 0 || height <= 0) {
            throw GribErrors.damaged("a projected grid has no place or no size");
        }
        Numbers y = new RegularNumbers(start[1], height * points.yDirection(), points.rows());
        Numbers x = new RegularNumbers(start[0], width * points.xDirection(), points.columns());
        return List.of(
                AngularGrid.axis("y", Axis.Role.Y, "m", "projection_y_coordinate", y),
                AngularGrid.axis("x", Axis.Role.X, "m", "projection_x_coordinate", x));
    }

    @Override
    public Optional<Crs> crs() {
        return Optional.of(GridMappings.system(mapping));
    }
}
