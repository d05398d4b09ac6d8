package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.asin;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.tan;

/** Cassini and Soldner's projection. On an ellipsoid it is defined by a series, which holds near the central meridian. */
record Cassini(Spheroid earth, double origin) implements MapProjection {
    private static final double WIDEST = 1;

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double sine = sin(latitude);
        double cosine = cos(latitude);
        if (earth.e2 == 0) {
            PointMath.set(point, asin(cosine * sin(longitude)), atan2(sine, cosine * cos(longitude)) - origin);
            return;
        }
        double normal = abs(longitude) <= WIDEST ? earth.normal(sine) : Double.NaN;
        double a = longitude * cosine;
        double t = sine * sine / (cosine * cosine);
        double c = earth.e2 * cosine * cosine / (1 - earth.e2);
        PointMath.set(
                point,
                normal * a * (1 - a * a * t * (1 / 6.0 + (8 - t + 8 * c) * a * a / 120)),
                earth.arc(latitude)
                        - earth.arc(origin)
                        + normal * sine / cosine * a * a * (0.5 + (5 - t + 6 * c) * a * a / 24));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double along = y + origin;
        PointMath.set(point, atan2(tan(x), cos(along)), asin(sin(along) * cos(x)));
        PointMath.solve(this, x, y, point);
    }

    @Override
    public MapSheet sheet() {
        return earth.e2 == 0
                ? new MapSheet(MapSheet.Kind.TRANSVERSE, PoleRotation.NONE, PI, -PI / 2, PI / 2)
                : new MapSheet(MapSheet.Kind.BAND, PoleRotation.NONE, WIDEST, -PI / 2, PI / 2);
    }
}
