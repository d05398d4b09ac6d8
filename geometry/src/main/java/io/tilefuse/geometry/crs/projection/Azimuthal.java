package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan2;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

import java.util.function.DoubleUnaryOperator;

/**
 * A projection that puts the ellipsoid on a sphere, and keeps the directions there from its centre.
 *
 * @param toSphere the latitude on the sphere
 * @param centre the sine and cosine of that latitude at the centre
 * @param width a factor for x
 * @param height a factor for y
 */
record Azimuthal(
        Law law,
        DoubleUnaryOperator toSphere,
        DoubleUnaryOperator fromSphere,
        PoleRotation centre,
        double width,
        double height,
        MapSheet sheet)
        implements MapProjection {
    /** How the distance on the map follows from the angle between a point and the centre. */
    enum Law {
        STEREOGRAPHIC,
        EQUAL_AREA,
        GNOMONIC;

        /** The distance over the sine of the angle, given its cosine. */
        double stretch(double cosine) {
            return switch (this) {
                case STEREOGRAPHIC -> 2 / (1 + cosine);
                case EQUAL_AREA -> sqrt(2 / (1 + cosine));
                case GNOMONIC -> cosine > 0 ? 1 / cosine : Double.NaN;
            };
        }

        /** The cosine of the angle, given the square of the distance. */
        double cosine(double square) {
            return switch (this) {
                case STEREOGRAPHIC -> (4 - square) / (4 + square);
                case EQUAL_AREA -> square < 4 ? 1 - square / 2 : Double.NaN;
                case GNOMONIC -> 1 / sqrt(1 + square);
            };
        }
    }

    static Azimuthal stereographic(Spheroid earth, double centre, double scale) {
        double radius = scale * earth.parallel(centre) * PointMath.length(1, earth.conformalTangent(centre));
        return new Azimuthal(
                Law.STEREOGRAPHIC,
                earth::conformal,
                earth.fromConformal::at,
                PoleRotation.by(earth.conformal(centre)),
                radius,
                radius,
                MapSheet.cap(centre, 179));
    }

    /** The scale at the pole of the stereographic projection that is true at a latitude. */
    static double polarScale(Spheroid earth, double latitude) {
        return earth.parallel(latitude)
                * exp(earth.isometric(latitude))
                / (earth.parallel(PI / 2) * exp(earth.isometric(PI / 2)));
    }

    static Azimuthal equalArea(Spheroid earth, double centre) {
        double radius = earth.authalicRadius();
        boolean polar = abs(centre) > PI / 2 - PointMath.SLACK;
        double authalic = polar ? centre : earth.authalic(centre);
        double squeeze = polar ? 1 : earth.parallel(centre) / (radius * cos(authalic));
        return new Azimuthal(
                Law.EQUAL_AREA,
                earth::authalic,
                earth::latitudeOfAuthalic,
                PoleRotation.by(authalic),
                radius * squeeze,
                radius / squeeze,
                MapSheet.cap(centre, 179.5));
    }

    static Azimuthal gnomonic(double centre) {
        DoubleUnaryOperator same = DoubleUnaryOperator.identity();
        return new Azimuthal(Law.GNOMONIC, same, same, PoleRotation.by(centre), 1, 1, MapSheet.cap(centre, 89));
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double onSphere = toSphere.applyAsDouble(latitude);
        double ring = cos(onSphere);
        double up = sin(onSphere);
        double front = ring * cos(longitude);
        double stretch = law.stretch(centre.sine() * up + centre.cosine() * front);
        PointMath.set(
                point,
                width * stretch * ring * sin(longitude),
                height * stretch * (centre.cosine() * up - centre.sine() * front));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double east = x / width;
        double north = y / height;
        double towards = law.cosine(east * east + north * north);
        double stretch = law.stretch(towards);
        east /= stretch;
        north /= stretch;
        double front = centre.cosine() * towards - centre.sine() * north;
        double up = centre.sine() * towards + centre.cosine() * north;
        PointMath.set(point, atan2(east, front), fromSphere.applyAsDouble(atan2(up, PointMath.length(east, front))));
    }
}
