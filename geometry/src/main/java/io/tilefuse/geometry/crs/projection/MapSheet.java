package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.toRadians;

/**
 * The part of the globe that a projection maps in one piece. It is a rectangle in a longitude and a latitude of the
 * sheet's own, in radians, whose pole is placed to make it so.
 *
 * @param halfWidth how far it reaches east and west
 */
public record MapSheet(Kind kind, PoleRotation tilt, double halfWidth, double south, double north) {
    public static final MapSheet WHOLE = band(-90, 90);

    /** Where the sheet's pole is. */
    public enum Kind {
        /** At the globe's. The sheet is cut along the meridian opposite the central one. */
        BAND,
        /** On the equator, so that the central meridian is the sheet's equator. It is cut on the far side. */
        TRANSVERSE,
        /** At the centre of the projection. The sheet is not cut, and its only edge is the southern one. */
        CAP
    }

    static MapSheet band(double southDegrees, double northDegrees) {
        return new MapSheet(Kind.BAND, PoleRotation.NONE, PI, toRadians(southDegrees), toRadians(northDegrees));
    }

    static MapSheet cap(double centre, double radiusDegrees) {
        return new MapSheet(Kind.CAP, PoleRotation.by(PI / 2 - centre), PI, toRadians(90 - radiusDegrees), PI / 2);
    }

    /** From the projection's longitude and latitude to the sheet's. */
    public void enter(double[] point) {
        if (kind == Kind.TRANSVERSE) {
            transpose(point);
        } else {
            tilt.apply(point[0], point[1], point);
        }
    }

    public void leave(double[] point) {
        if (kind == Kind.TRANSVERSE) {
            transpose(point);
        } else {
            tilt.undo(point[0], point[1], point);
        }
    }

    /** Exchanges east and north. */
    private static void transpose(double[] point) {
        double front = cos(point[1]) * cos(point[0]);
        double east = cos(point[1]) * sin(point[0]);
        double up = sin(point[1]);
        PointMath.set(point, atan2(up, front), atan2(east, PointMath.length(up, front)));
    }
}
