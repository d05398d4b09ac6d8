package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.sin;

/** Keeps the length and the direction of each geodesic from the centre. They are found by Vincenty's iterations. */
final class AzimuthalEquidistant implements MapProjection {
    private static final int MOST_STEPS = 200;
    private static final double CLOSE = 1e-14;

    private final double flattening;
    private final double minor;

    /** The sine and cosine of the centre's reduced latitude. */
    private final double up;

    private final double ring;
    private final MapSheet sheet;

    AzimuthalEquidistant(Spheroid earth, double centre) {
        this.flattening = earth.flattening;
        this.minor = 1 - flattening;
        this.up = sin(reduced(centre));
        this.ring = cos(reduced(centre));
        this.sheet = MapSheet.cap(centre, 179);
    }

    private double reduced(double latitude) {
        return atan2(minor * sin(latitude), cos(latitude));
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double thereUp = sin(reduced(latitude));
        double thereRing = cos(reduced(latitude));
        double onSphere = longitude;
        for (int step = 0; step < MOST_STEPS; step++) {
            double east = thereRing * sin(onSphere);
            double north = ring * thereUp - up * thereRing * cos(onSphere);
            double sine = PointMath.length(east, north);
            double arc = atan2(sine, up * thereUp + ring * thereRing * cos(onSphere));
            if (arc < CLOSE) {
                PointMath.set(point, 0, 0);
                return;
            }
            double heading = ring * east / sine;
            double middle = cos(2 * atan2(up, ring * north / sine) + arc);
            double next = longitude + lag(heading, arc, middle);
            if (abs(next - onSphere) < CLOSE) {
                double distance = radius(heading) * (arc - excess(heading, arc, middle));
                PointMath.set(point, distance * east / sine, distance * north / sine);
                return;
            }
            onSphere = next;
        }
        PointMath.none(point);
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double distance = PointMath.length(x, y);
        double east = distance == 0 ? 0 : x / distance;
        double north = distance == 0 ? 1 : y / distance;
        double heading = ring * east;
        double start = 2 * atan2(up, ring * north);
        double plain = distance / radius(heading);
        double arc = plain;
        for (int step = 0; step < 6; step++) {
            arc = plain + excess(heading, arc, cos(start + arc));
        }
        double front = ring * cos(arc) - up * sin(arc) * north;
        PointMath.set(
                point,
                atan2(sin(arc) * east, front) - lag(heading, arc, cos(start + arc)),
                arc > PI
                        ? Double.NaN
                        : atan2(
                                up * cos(arc) + ring * sin(arc) * north,
                                minor * PointMath.length(sin(arc) * east, front)));
    }

    /** @param heading the sine of the geodesic's azimuth at the equator */
    private double oblateness(double heading) {
        return (1 - heading * heading) * (1 / (minor * minor) - 1);
    }

    private double radius(double heading) {
        double u = oblateness(heading);
        return minor * (1 + u / 16384 * (4096 + u * (-768 + u * (320 - 175 * u))));
    }

    /** @param middle the cosine of twice the arc from the equator to the geodesic's middle */
    private double excess(double heading, double arc, double middle) {
        double u = oblateness(heading);
        double b = u / 1024 * (256 + u * (-128 + u * (74 - 47 * u)));
        double sine = sin(arc);
        double third = b / 6 * middle * (4 * sine * sine - 3) * (4 * middle * middle - 3);
        return b * sine * (middle + b / 4 * (cos(arc) * (2 * middle * middle - 1) - third));
    }

    /** By how much the longitude on the ellipsoid falls behind that on the sphere. */
    private double lag(double heading, double arc, double middle) {
        double square = 1 - heading * heading;
        double c = flattening / 16 * square * (4 + flattening * (4 - 3 * square));
        return (1 - c)
                * flattening
                * heading
                * (arc + c * sin(arc) * (middle + c * cos(arc) * (2 * middle * middle - 1)));
    }

    @Override
    public MapSheet sheet() {
        return sheet;
    }
}
