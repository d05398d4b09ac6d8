package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.log;
import static java.lang.Math.max;
import static java.lang.Math.pow;
import static java.lang.Math.signum;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

import java.util.function.DoubleUnaryOperator;

/**
 * A projection whose parallels are arcs about one apex.
 *
 * @param opening the angle at the apex for each radian of longitude. It is negative if the apex is in the south
 * @param radius of a parallel's arc, with the sign of the opening
 * @param parallel the reverse of that
 * @param apex its y
 */
record Conic(double opening, DoubleUnaryOperator radius, DoubleUnaryOperator parallel, double apex, MapSheet sheet)
        implements MapProjection {
    Conic {
        if (!(abs(opening) > 1e-9) || !Double.isFinite(apex)) {
            throw new IllegalArgumentException("its standard parallels give no cone");
        }
    }

    static Conic conformal(Spheroid earth, double first, double second, double origin, double scale) {
        double n = isTangent(first, second)
                ? sin(first)
                : log(earth.parallel(first) / earth.parallel(second))
                        / (earth.isometric(second) - earth.isometric(first));
        double equator = scale * earth.parallel(first) * exp(n * earth.isometric(first)) / n;
        DoubleUnaryOperator radius = latitude -> abs(latitude) < PI / 2 - PointMath.SLACK
                ? equator * exp(-n * earth.isometric(latitude))
                : latitude * n > 0 ? 0 : Double.NaN;
        return new Conic(
                n,
                radius,
                arc -> earth.latitudeOfIsometric(log(equator / arc) / n),
                radius.applyAsDouble(origin),
                n > 0 ? MapSheet.band(-89.9, 90) : MapSheet.band(-90, 89.9));
    }

    static Conic equalArea(Spheroid earth, double first, double second, double origin) {
        double square = pow(earth.parallel(first), 2);
        double n = isTangent(first, second)
                ? sin(first)
                : (square - pow(earth.parallel(second), 2)) / (earth.zone(sin(second)) - earth.zone(sin(first)));
        double constant = square + n * earth.zone(sin(first));
        DoubleUnaryOperator radius = latitude -> sqrt(max(0, constant - n * earth.zone(sin(latitude)))) / n;
        return new Conic(
                n,
                radius,
                arc -> earth.latitudeOfZone(constant / n - arc * arc * n),
                radius.applyAsDouble(origin),
                MapSheet.WHOLE);
    }

    static Conic equidistant(Spheroid earth, double first, double second, double origin) {
        double n = isTangent(first, second)
                ? sin(first)
                : (earth.parallel(first) - earth.parallel(second)) / (earth.arc(second) - earth.arc(first));
        double equator = earth.parallel(first) / n + earth.arc(first);
        return new Conic(
                n,
                latitude -> equator - earth.arc(latitude),
                arc -> earth.latitudeOfArc(equator - arc),
                equator - earth.arc(origin),
                MapSheet.WHOLE);
    }

    private static boolean isTangent(double first, double second) {
        return abs(first - second) < 1e-10;
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double arc = radius.applyAsDouble(latitude);
        PointMath.set(point, arc * sin(opening * longitude), apex - arc * cos(opening * longitude));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double side = signum(opening);
        double arc = PointMath.length(x, apex - y);
        PointMath.setWithinTurn(
                point, arc == 0 ? 0 : atan2(side * x, side * (apex - y)) / opening, parallel.applyAsDouble(side * arc));
    }
}
