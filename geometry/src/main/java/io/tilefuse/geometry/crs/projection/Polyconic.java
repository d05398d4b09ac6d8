package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.copySign;
import static java.lang.Math.sin;

/** The American polyconic projection: each parallel is unrolled from the cone that touches it. */
record Polyconic(Spheroid earth, double origin) implements MapProjection {
    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double north = earth.arc(latitude) - earth.arc(origin);
        if (abs(latitude) < PointMath.SLACK) {
            PointMath.set(point, longitude, north);
            return;
        }
        double sine = sin(latitude);
        double radius = earth.parallel(latitude) / sine;
        double half = sin(longitude * sine / 2);
        PointMath.set(point, radius * sin(longitude * sine), north + 2 * radius * half * half);
    }

    /** The circles of the parallels nest, so halving finds the one through the point. */
    @Override
    public void inverse(double x, double y, double[] point) {
        double fromEquator = y + earth.arc(origin);
        double north = abs(fromEquator);
        if (north < PointMath.SLACK) {
            PointMath.setWithinTurn(point, x, 0);
            return;
        }
        double latitude = PI / 4;
        for (double step = PI / 8; step > 1e-15; step /= 2) {
            double above = north - earth.arc(latitude);
            boolean within = (x * x + above * above) * sin(latitude) < 2 * above * earth.parallel(latitude);
            latitude += within ? step : -step;
        }
        double sine = sin(latitude);
        double angle = atan2(x * sine, earth.parallel(latitude) - (north - earth.arc(latitude)) * sine);
        PointMath.setWithinTurn(point, angle / sine, copySign(latitude, fromEquator));
    }
}
