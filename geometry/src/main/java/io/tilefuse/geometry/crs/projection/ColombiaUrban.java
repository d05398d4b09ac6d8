package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.sin;
import static java.lang.Math.tan;

/** A plane at the height of a city. */
record ColombiaUrban(Spheroid earth, double origin, double height) implements MapProjection {
    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double sine = sin(origin);
        double east = PointMath.length(longitude, latitude - origin) < 0.3
                ? earth.parallel(latitude) * longitude
                : Double.NaN;
        double bend = tan(origin) / (2 * earth.meridional(sine) * earth.normal(sine));
        double lift = 1 + height / earth.meridional(sin((origin + latitude) / 2));
        PointMath.set(
                point,
                (1 + height / earth.normal(sine)) * east,
                lift * earth.meridional(sine) * (latitude - origin + bend * east * east));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        PointMath.set(point, x, origin + y);
        PointMath.solve(this, x, y, point);
    }

    @Override
    public MapSheet sheet() {
        return MapSheet.cap(origin, 10);
    }
}
