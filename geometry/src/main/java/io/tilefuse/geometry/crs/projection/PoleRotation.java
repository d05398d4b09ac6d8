package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;

/** Turns a sphere about the axis through its equator at 90 degrees east, so that longitude 0 moves north. */
public record PoleRotation(double sine, double cosine) {
    public static final PoleRotation NONE = new PoleRotation(0, 1);

    public static PoleRotation by(double angle) {
        return new PoleRotation(sin(angle), cos(angle));
    }

    public void apply(double longitude, double latitude, double[] point) {
        turn(longitude, latitude, sine, point);
    }

    public void undo(double longitude, double latitude, double[] point) {
        turn(longitude, latitude, -sine, point);
    }

    private void turn(double longitude, double latitude, double by, double[] point) {
        if (by == 0 && cosine == 1) {
            PointMath.set(point, longitude, latitude);
            return;
        }
        double ring = cos(latitude);
        double front = ring * cos(longitude);
        double east = ring * sin(longitude);
        double north = sin(latitude);
        double turned = front * cosine - north * by;
        PointMath.set(point, atan2(east, turned), atan2(front * by + north * cosine, PointMath.length(east, turned)));
    }
}
