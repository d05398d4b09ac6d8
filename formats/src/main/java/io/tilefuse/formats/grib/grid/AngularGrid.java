package io.tilefuse.formats.grib.grid;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Rows of one latitude and columns of one longitude, from a first point to a last. Those give the steps more exactly
 * than the steps that a message states.
 *
 * @param unit the degrees to which the message has rounded its angles
 * @param parallels of a Gaussian grid: how many lie between a pole and the equator. Otherwise 0
 * @param rotated the system of a grid around another pole, as a CF grid mapping. Otherwise empty
 */
record AngularGrid(
        PointOrder points, GribPoint first, GribPoint last, double unit, long parallels, Map<String, Attribute> rotated)
        implements GribGrid {
    @Override
    public List<Axis> axes() {
        return rotated.isEmpty()
                ? List.of(
                        axis("lat", Axis.Role.Y, Axis.NORTH, "latitude", latitudes()),
                        axis("lon", Axis.Role.X, Axis.EAST, "longitude", longitudes()))
                : List.of(
                        axis("rlat", Axis.Role.Y, "degrees", "grid_latitude", latitudes()),
                        axis("rlon", Axis.Role.X, "degrees", "grid_longitude", longitudes()));
    }

    static Axis axis(String name, Axis.Role role, String unit, String meaning, Numbers numbers) {
        return new Axis(name, role, unit, Optional.of(numbers), Map.of("standard_name", Attribute.of(meaning)));
    }

    @Override
    public Optional<Crs> crs() {
        return rotated.isEmpty() ? Optional.empty() : Optional.of(GridMappings.system(rotated));
    }

    private Numbers latitudes() {
        double span = last.latitude() - first.latitude();
        if (Math.max(Math.abs(first.latitude()), Math.abs(last.latitude())) > 90 + 2 * unit
                || (points.rows() > 1 && span * points.yDirection() <= 0)) {
            throw GribErrors.damaged("the latitudes from %s to %s do not fit the scanning mode %d"
                    .formatted(first.latitude(), last.latitude(), points.mode()));
        }
        return parallels == 0
                ? evenly(first.latitude(), span, points.rows())
                : GaussianLatitudes.between(first.latitude(), last.latitude(), points, parallels);
    }

    /** They never jump, so a grid that crosses Greenwich starts below 0. */
    private Numbers longitudes() {
        long columns = points.columns();
        double span = (last.longitude() - first.longitude()) * points.xDirection();
        if (span <= 0 && columns > 1) {
            span = span % Axis.TURN + Axis.TURN;
        }
        // A step such as 360/1280 has more digits than GRIB 1 can give to the last point.
        double global = Axis.TURN - Axis.TURN / (double) columns;
        span = (Math.abs(span - global) <= 1.5 * unit ? global : span) * points.xDirection();
        double west = first.longitude() + Math.min(span, 0);
        double east = west + Math.abs(span);
        boolean beyond = east > Axis.TURN + unit || (west >= 180 && (!rotated.isEmpty() || east >= Axis.TURN));
        double start = BigDecimal.valueOf(first.longitude())
                .subtract(BigDecimal.valueOf(beyond && west > 0 ? 360 : 0))
                .doubleValue();
        return evenly(start, span, columns);
    }

    /** The step is the short decimal that was meant, if that reaches the last point as well. */
    private static Numbers evenly(double start, double span, long count) {
        if (count == 1) {
            return new ListedNumbers(Atom.DOUBLE, new double[] {start});
        }
        double step = span / (double) (count - 1);
        double decimal = Math.rint(step * 1e9) / 1e9;
        return new RegularNumbers(start, Math.abs(decimal - step) < 1e-12 ? decimal : step, count);
    }
}
