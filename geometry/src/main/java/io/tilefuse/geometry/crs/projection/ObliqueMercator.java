package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.asin;
import static java.lang.Math.atan;
import static java.lang.Math.atan2;
import static java.lang.Math.copySign;
import static java.lang.Math.cos;
import static java.lang.Math.cosh;
import static java.lang.Math.log;
import static java.lang.Math.max;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sinh;
import static java.lang.Math.sqrt;
import static java.lang.Math.tan;

/** Hotine's projection. Its central line runs through the centre at an azimuth, and its grid is turned by an angle. */
final class ObliqueMercator implements MapProjection {
    private final Spheroid earth;
    private final double ratio;
    private final double radius;
    private final double offset;

    /** The longitude and the azimuth at which the central line crosses the equator of Hotine's sphere. */
    private final double node;

    private final PoleRotation crossing;
    private final PoleRotation grid;
    private final double origin;
    private final MapSheet sheet;

    /** @param fromNode whether coordinates count from the equator, and not from the centre */
    ObliqueMercator(Spheroid earth, double centre, double azimuth, double angle, double scale, boolean fromNode) {
        if (abs(centre) > PI / 2 - 1e-7) {
            throw new IllegalArgumentException("its centre is a pole");
        }
        double normal = earth.normal(sin(centre));
        this.earth = earth;
        this.ratio = sqrt(1 + earth.e2 * pow(cos(centre), 4) / (1 - earth.e2));
        this.radius = scale * sqrt(1 - earth.e2) * normal * normal;
        double secant = max(1, ratio * sqrt(1 - earth.e2) * normal / cos(centre));
        double tangent = copySign(sqrt(secant * secant - 1), centre);
        double atNode = asin(sin(azimuth) / secant);
        this.offset = log(secant + tangent) - ratio * earth.isometric(centre);
        this.node = -PointMath.arcSine(tangent * tan(atNode)) / ratio;
        this.crossing = PoleRotation.by(atNode);
        this.grid = PoleRotation.by(angle);
        this.origin = fromNode ? 0 : copySign(radius * atan(tangent / cos(azimuth)), centre);
        this.sheet = MapSheet.cap(centre, 60);
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double isometric = ratio * earth.isometric(latitude) + offset;
        double up = sinh(isometric);
        double east = sin(ratio * (longitude - node));
        double across =
                -radius * Spheroid.areaTangent((up * crossing.sine() - east * crossing.cosine()) / cosh(isometric));
        double along = radius * atan2(up * crossing.cosine() + east * crossing.sine(), cos(ratio * (longitude - node)))
                - origin;
        PointMath.set(
                point, across * grid.cosine() + along * grid.sine(), along * grid.cosine() - across * grid.sine());
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double across = (x * grid.cosine() - y * grid.sine()) / radius;
        double along = (y * grid.cosine() + x * grid.sine() + origin) / radius;
        double left = -sinh(across);
        double up = (sin(along) * crossing.cosine() + left * crossing.sine()) / cosh(across);
        PointMath.set(
                point,
                node - atan2(left * crossing.cosine() - sin(along) * crossing.sine(), cos(along)) / ratio,
                earth.latitudeOfIsometric((Spheroid.areaTangent(up) - offset) / ratio));
    }

    @Override
    public MapSheet sheet() {
        return sheet;
    }
}
