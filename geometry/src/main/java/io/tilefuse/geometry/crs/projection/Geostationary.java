package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.acos;
import static java.lang.Math.atan;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.max;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;
import static java.lang.Math.tan;
import static java.lang.Math.toDegrees;

/**
 * The view from above the equator. The coordinates are the instrument's two scan angles, times its height.
 *
 * @param sweepsX whether y is the angle of the outer gimbal, as on GOES. On Meteosat and Himawari x is
 */
record Geostationary(Spheroid earth, double height, boolean sweepsX) implements MapProjection {
    Geostationary {
        if (!(height > 0)) {
            throw new IllegalArgumentException("its satellite has no height");
        }
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double sine = sin(latitude);
        double normal = earth.normal(sine);
        double ring = normal * cos(latitude);
        double front = ring * cos(longitude);
        double east = ring * sin(longitude);
        double north = normal * (1 - earth.e2) * sine;
        double depth = 1 + height - front;
        if (front * (1 + height) < 1 - PointMath.SLACK) {
            PointMath.none(point);
        } else if (sweepsX) {
            PointMath.set(point, height * atan(east / PointMath.length(north, depth)), height * atan(north / depth));
        } else {
            PointMath.set(point, height * atan(east / depth), height * atan(north / PointMath.length(east, depth)));
        }
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double east = tan(x / height);
        double north = tan(y / height);
        if (sweepsX) {
            east *= PointMath.length(1, north);
        } else {
            north *= PointMath.length(1, east);
        }
        // The nearer of the two places where the line of sight meets the ellipsoid. Past the limb there is none.
        double orbit = 1 + height;
        double slope = 1 + east * east + north * north / (1 - earth.e2);
        double depth = (orbit - sqrt(orbit * orbit - slope * (orbit * orbit - 1))) / slope;
        double front = max(abs(x), abs(y)) < height * PI / 2 ? orbit - depth : Double.NaN;
        PointMath.set(
                point,
                atan2(depth * east, front),
                atan(depth * north / ((1 - earth.e2) * PointMath.length(front, depth * east))));
    }

    @Override
    public MapSheet sheet() {
        return MapSheet.cap(0, toDegrees(acos(1 / (1 + height))));
    }
}
