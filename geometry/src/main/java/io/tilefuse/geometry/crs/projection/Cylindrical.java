package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan;
import static java.lang.Math.exp;
import static java.lang.Math.log;
import static java.lang.Math.sin;
import static java.lang.Math.tan;

import java.util.function.DoubleUnaryOperator;

/**
 * A projection whose meridians and parallels are straight. Its map may go on past the date line.
 *
 * @param width x for each radian of longitude
 * @param northing y for a latitude
 * @param latitude the reverse of that
 */
record Cylindrical(double width, DoubleUnaryOperator northing, DoubleUnaryOperator latitude, MapSheet sheet)
        implements MapProjection {
    static Cylindrical mercator(Spheroid earth, double scale) {
        return new Cylindrical(
                scale,
                latitude -> abs(latitude) < PI / 2 ? scale * earth.isometric(latitude) : Double.NaN,
                y -> earth.latitudeOfIsometric(y / scale),
                MapSheet.band(-89.999, 89.999));
    }

    static Cylindrical equalArea(Spheroid earth, double scale) {
        return new Cylindrical(
                scale,
                latitude -> earth.zone(sin(latitude)) / (2 * scale),
                y -> earth.latitudeOfZone(2 * scale * y),
                MapSheet.WHOLE);
    }

    static Cylindrical equidistant(double scale, double origin) {
        return new Cylindrical(scale, latitude -> latitude - origin, y -> y + origin, MapSheet.WHOLE);
    }

    static Cylindrical miller(double radius) {
        return new Cylindrical(
                radius,
                latitude -> 1.25 * radius * log(tan(PI / 4 + 0.4 * latitude)),
                y -> 2.5 * (atan(exp(0.8 * y / radius)) - PI / 4),
                MapSheet.WHOLE);
    }

    @Override
    public void forward(double longitude, double parallel, double[] point) {
        PointMath.set(point, width * longitude, northing.applyAsDouble(parallel));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        PointMath.set(point, x / width, latitude.applyAsDouble(y));
    }

    @Override
    public double period() {
        return 2 * PI * width;
    }
}
