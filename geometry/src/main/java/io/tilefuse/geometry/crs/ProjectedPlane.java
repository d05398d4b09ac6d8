package io.tilefuse.geometry.crs;

import io.tilefuse.geometry.crs.projection.MapProjection;
import io.tilefuse.geometry.crs.projection.MapProjections;
import io.tilefuse.geometry.crs.projection.MapSheet;
import io.tilefuse.geometry.crs.projection.PoleRotation;
import io.tilefuse.geometry.crs.projection.Spheroid;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/**
 * A system's x and y as a function of its own datum's longitude and latitude, in radians from Greenwich. On the way a
 * point is <em>centred</em>: its longitude counts from the central meridian, around a pole that may have been moved.
 */
final class ProjectedPlane {
    private static final double TURN = 2 * Math.PI;
    private static final double SLACK = 1e-9;
    private static final double ROUNDING = 1e11;

    private final MapProjection projection;
    private final MapSheet sheet;
    private final double meridian;
    private final PoleRotation pole;
    private final double poleLongitude;

    /** The units of x and y in one of the projection's. */
    private final double scale;

    private final double falseEasting;
    private final double falseNorthing;
    private final double eastward;
    private final double northward;
    private final boolean northFirst;
    private final boolean angular;

    /** Throws an IllegalArgumentException with the reason, unless all of the definition can be computed. */
    ProjectedPlane(CrsDefinition system) {
        Earth earth = system.earth();
        if (!(earth.semiMajor() > 0 && system.metres() > 0 && (earth.isSphere() || earth.inverseFlattening() > 50))) {
            throw new IllegalArgumentException("its ellipsoid or its unit is not plausible");
        }
        Map<String, Double> values = new HashMap<>(system.values());
        Map<String, String> flags = new HashMap<>(system.flags());
        boolean rotated =
                system.projection().equals(CrsDefinition.ROTATED) && flags.remove("o_proj", CrsDefinition.GEOGRAPHIC);
        this.angular = rotated || system.isGeographic();
        this.pole = rotated ? PoleRotation.by(Math.toRadians(take(values, "o_lat_p") - 90)) : PoleRotation.NONE;
        this.poleLongitude = rotated ? Math.toRadians(take(values, "o_lon_p")) : 0;
        this.meridian = Math.toRadians(earth.primeMeridian() + take(values, "lon_0") + take(values, "lonc"));
        this.falseEasting = take(values, "x_0") / system.metres();
        this.falseNorthing = take(values, "y_0") / system.metres();
        String axes = Objects.requireNonNullElse(flags.remove("axis"), "enu");
        if (!axes.matches(angular ? "enu" : "([ew][ns]|[ns][ew])[ud]")) {
            throw new IllegalArgumentException("its axes are not understood");
        }
        this.eastward = axes.contains("w") ? -1 : 1;
        this.northward = axes.contains("s") ? -1 : 1;
        this.northFirst = axes.charAt(0) == 'n' || axes.charAt(0) == 's';
        Spheroid figure = new Spheroid(earth.isSphere() ? 0 : 1 / earth.inverseFlattening());
        double radius = earth.semiMajor();
        if (flags.remove("R_A", "")) {
            radius *= figure.authalicRadius();
            figure = new Spheroid(0);
        }
        double turn = system.isGeographic() && flags.remove("angles", CrsDefinition.GRAD) ? 400 : 360;
        this.scale = angular ? turn / TURN : radius / system.metres();
        this.projection = MapProjections.of(
                angular ? CrsDefinition.GEOGRAPHIC : system.projection(), figure, radius, values, flags);
        this.sheet = projection.sheet();
    }

    private static double take(Map<String, Double> values, String key) {
        return Objects.requireNonNullElse(values.remove(key), 0.0);
    }

    MapSheet sheet() {
        return sheet;
    }

    double period() {
        return northFirst ? 0 : scale * projection.period();
    }

    void centre(double[] point) {
        pole.apply(point[0] - meridian, point[1], point);
        double longitude = point[0] + poleLongitude;
        point[0] = Math.abs(longitude) <= Math.PI + 1e-12 ? longitude : longitude - TURN * Math.rint(longitude / TURN);
    }

    void uncentre(double[] point) {
        pole.undo(point[0] - poleLongitude, point[1], point);
        point[0] += meridian;
    }

    /** From a centred point to x and y. */
    void project(double[] point) {
        projection.forward(point[0], point[1], point);
        if (angular) {
            // Degrees that were round before they became radians are so again, which matters on the edge of a cell.
            point[0] = Math.rint(point[0] * scale * ROUNDING) / ROUNDING;
            point[1] = Math.rint(point[1] * scale * ROUNDING) / ROUNDING;
            return;
        }
        double east = eastward * (scale * point[0] + falseEasting);
        double north = northward * (scale * point[1] + falseNorthing);
        point[0] = northFirst ? north : east;
        point[1] = northFirst ? east : north;
    }

    void unproject(double[] point) {
        double east = eastward * point[northFirst ? 1 : 0];
        double north = northward * point[northFirst ? 0 : 1];
        projection.inverse((east - falseEasting) / scale, (north - falseNorthing) / scale, point);
        point[1] = Math.abs(point[1]) <= Math.PI / 2 + SLACK
                ? Math.max(-Math.PI / 2, Math.min(Math.PI / 2, point[1]))
                : Double.NaN;
    }
}
