package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.asin;
import static java.lang.Math.copySign;
import static java.lang.Math.max;
import static java.lang.Math.min;
import static java.lang.Math.sqrt;

/** What the formulas share in handing over a point. */
final class PointMath {
    /** How far rounding may put a point beyond an edge of the map. */
    static final double SLACK = 1e-10;

    private static final int MOST_STEPS = 30;
    private static final double NUDGE = 1e-7;

    private PointMath() {}

    static void set(double[] point, double first, double second) {
        point[0] = first;
        point[1] = second;
    }

    static void none(double[] point) {
        set(point, Double.NaN, Double.NaN);
    }

    /** For a map that ends at the meridian opposite its central one. */
    static void setWithinTurn(double[] point, double longitude, double latitude) {
        set(point, abs(longitude) <= PI + SLACK ? longitude : Double.NaN, latitude);
    }

    /** The arc sine, forgiving what rounding adds to 1. */
    static double arcSine(double sine) {
        return abs(sine) > 1 && abs(sine) < 1 + SLACK ? copySign(PI / 2, sine) : asin(sine);
    }

    static double length(double x, double y) {
        return sqrt(x * x + y * y);
    }

    /** Inverts a projection by Newton's method, from the guess that the point holds. */
    static void solve(MapProjection projection, double x, double y, double[] point) {
        double longitude = point[0];
        double latitude = point[1];
        for (int step = 0; step < MOST_STEPS; step++) {
            projection.forward(longitude, latitude, point);
            double atX = point[0];
            double atY = point[1];
            if (length(x - atX, y - atY) < 1e-12) {
                setWithinTurn(point, longitude, latitude);
                return;
            }
            double east = -copySign(NUDGE, longitude);
            double north = -copySign(NUDGE, latitude);
            projection.forward(longitude + east, latitude, point);
            double xEast = (point[0] - atX) / east;
            double yEast = (point[1] - atY) / east;
            projection.forward(longitude, latitude + north, point);
            double xNorth = (point[0] - atX) / north;
            double yNorth = (point[1] - atY) / north;
            double determinant = xEast * yNorth - xNorth * yEast;
            longitude += ((x - atX) * yNorth - (y - atY) * xNorth) / determinant;
            latitude += ((y - atY) * xEast - (x - atX) * yEast) / determinant;
            latitude = max(NUDGE - PI / 2, min(PI / 2 - NUDGE, latitude));
        }
        none(point);
    }
}
