package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

/** The view from infinitely far above the centre, along the normal of the ellipsoid there. */
final class Orthographic implements MapProjection {
    private final Spheroid earth;
    private final PoleRotation centre;
    private final MapSheet sheet;

    /** Where the middle of the earth appears. */
    private final double middle;

    Orthographic(Spheroid earth, double latitude) {
        this.earth = earth;
        this.centre = PoleRotation.by(latitude);
        this.sheet = MapSheet.cap(latitude, 90);
        this.middle = earth.e2 * earth.normal(centre.sine()) * centre.sine() * centre.cosine();
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double up = sin(latitude);
        double front = cos(latitude) * cos(longitude);
        double normal = centre.sine() * up + centre.cosine() * front < -PointMath.SLACK ? Double.NaN : earth.normal(up);
        PointMath.set(
                point,
                normal * cos(latitude) * sin(longitude),
                middle + normal * ((1 - earth.e2) * up * centre.cosine() - front * centre.sine()));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double squash = 1 - earth.e2;
        double front = (middle - y) * centre.sine();
        double up = (y - middle) * centre.cosine();
        // From the plane through the middle of the earth, go towards the viewer as far as the surface.
        double square = centre.cosine() * centre.cosine() + centre.sine() * centre.sine() / squash;
        double half = front * centre.cosine() + up * centre.sine() / squash;
        double rise = (sqrt(half * half - square * (x * x + front * front + up * up / squash - 1)) - half) / square;
        front += rise * centre.cosine();
        up += rise * centre.sine();
        PointMath.set(point, atan2(x, front), atan2(up, squash * PointMath.length(x, front)));
    }

    @Override
    public MapSheet sheet() {
        return sheet;
    }
}
