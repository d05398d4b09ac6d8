package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.asin;
import static java.lang.Math.atan;
import static java.lang.Math.cos;
import static java.lang.Math.pow;
import static java.lang.Math.sin;
import static java.lang.Math.sinh;
import static java.lang.Math.sqrt;
import static java.lang.Math.tan;
import static java.lang.Math.toRadians;

/**
 * Projects in two steps: conformally onto the sphere that fits the ellipsoid best at one latitude, and from there onto
 * the plane.
 */
final class GaussSphere implements MapProjection {
    private static final Spheroid SPHERE = new Spheroid(0);

    private final Spheroid earth;
    private final double ratio;
    private final double offset;
    private final double radius;
    private final PoleRotation tilt;
    private final MapProjection plane;
    private final MapSheet sheet;

    private GaussSphere(Spheroid earth, double centre, double scale, double tilt, MapProjection plane, double reach) {
        this.earth = earth;
        this.ratio = ratio(earth, centre);
        this.offset = SPHERE.isometric(centreOnSphere(earth, centre)) - ratio * earth.isometric(centre);
        this.radius = scale * sqrt(earth.normal(sin(centre)) * earth.meridional(sin(centre)));
        this.tilt = PoleRotation.by(tilt);
        this.plane = plane;
        this.sheet = MapSheet.cap(centre, reach);
    }

    static MapProjection stereographic(Spheroid earth, double centre, double scale) {
        if (abs(centre) > PI / 2 - PointMath.SLACK) {
            return Azimuthal.stereographic(earth, centre, scale);
        }
        MapProjection plane = Azimuthal.stereographic(SPHERE, centreOnSphere(earth, centre), 1);
        return new GaussSphere(earth, centre, scale, 0, plane, 120);
    }

    /** The oblique Mercator of Switzerland and Hungary. */
    static MapProjection swiss(Spheroid earth, double centre, double scale) {
        double tilt = -centreOnSphere(earth, centre);
        return new GaussSphere(earth, centre, scale, tilt, Cylindrical.mercator(SPHERE, 1), 80);
    }

    /** An oblique cone whose apex is the origin. Its axis and its standard parallel are the same wherever it is used. */
    static MapProjection krovak(Spheroid earth, double centre, double scale) {
        double parallel = toRadians(78.5);
        MapProjection cone = Conic.conformal(SPHERE, parallel, parallel, PI / 2, 1);
        return new GaussSphere(earth, centre, scale, toRadians(30.2881397527778), cone, 10);
    }

    private static double ratio(Spheroid earth, double centre) {
        return sqrt(1 + earth.e2 * pow(cos(centre), 4) / (1 - earth.e2));
    }

    private static double centreOnSphere(Spheroid earth, double centre) {
        return asin(sin(centre) / ratio(earth, centre));
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        tilt.apply(ratio * longitude, atan(sinh(ratio * earth.isometric(latitude) + offset)), point);
        plane.forward(point[0], point[1], point);
        PointMath.set(point, radius * point[0], radius * point[1]);
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        plane.inverse(x / radius, y / radius, point);
        tilt.undo(point[0], point[1], point);
        double isometric = (Spheroid.areaSine(tan(point[1])) - offset) / ratio;
        PointMath.set(point, point[0] / ratio, earth.latitudeOfIsometric(isometric));
    }

    @Override
    public MapSheet sheet() {
        return sheet;
    }
}
