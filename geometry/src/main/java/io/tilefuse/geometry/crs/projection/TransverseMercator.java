package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

/** Krüger's method: the spherical projection of the conformal latitude, bent by a complex series to true length. */
final class TransverseMercator implements MapProjection {
    /** Beyond this easting, some 70 degrees from the central meridian, the series is no longer right. */
    private static final double FARTHEST = 1.75;

    private static final MapSheet SHEET = new MapSheet(MapSheet.Kind.TRANSVERSE, PoleRotation.NONE, PI, -1.2, 1.2);

    private final Spheroid earth;
    private final SineSeries bend;
    private final SineSeries unbend;
    private final double scale;
    private final double origin;

    TransverseMercator(Spheroid earth, double originLatitude, double scale) {
        this.earth = earth;
        this.bend = SineSeries.of(conformal -> earth.toRectifying.at(earth.fromConformal.at(conformal)));
        this.unbend = bend.inverse();
        this.scale = scale * earth.meridianRadius;
        this.origin = earth.toRectifying.at(originLatitude);
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double tangent = earth.conformalTangent(latitude);
        double front = cos(longitude);
        double radius = PointMath.length(tangent, front);
        double sinhEast = sin(longitude) / radius;
        double east = Spheroid.areaSine(sinhEast);
        double sin2 = 2 * tangent * front / (radius * radius);
        double cos2 = (front - tangent) * (front + tangent) / (radius * radius);
        double sinh2 = 2 * sinhEast * sqrt(1 + sinhEast * sinhEast);
        double cosh2 = 1 + 2 * sinhEast * sinhEast;
        PointMath.set(point, atan2(tangent, front), abs(east) <= FARTHEST ? east : Double.NaN);
        bend.addTo(point, sin2 * cosh2, cos2 * sinh2, cos2 * cosh2, -sin2 * sinh2);
        PointMath.set(point, scale * point[1], scale * (point[0] - origin));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double north = y / scale + origin;
        double east = x / scale;
        if (abs(east) > FARTHEST + 0.02 || abs(north) > PI + PointMath.SLACK) {
            PointMath.none(point);
            return;
        }
        double sin2 = sin(2 * north);
        double cos2 = cos(2 * north);
        double growth = exp(2 * east);
        double sinh2 = (growth - 1 / growth) / 2;
        double cosh2 = (growth + 1 / growth) / 2;
        PointMath.set(point, north, east);
        unbend.addTo(point, sin2 * cosh2, cos2 * sinh2, cos2 * cosh2, -sin2 * sinh2);
        growth = exp(point[1]);
        double sinhEast = (growth - 1 / growth) / 2;
        double up = sin(point[0]);
        double front = cos(point[0]);
        double ring = PointMath.length(sinhEast, front);
        double squares = up * up + ring * ring;
        PointMath.set(
                point,
                atan2(sinhEast, front),
                earth.fromConformal.at(atan2(up, ring), 2 * up * ring / squares, (ring - up) * (ring + up) / squares));
    }

    @Override
    public MapSheet sheet() {
        return SHEET;
    }
}
