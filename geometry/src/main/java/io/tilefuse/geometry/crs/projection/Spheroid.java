package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.atan;
import static java.lang.Math.copySign;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.log;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

/** An ellipsoid whose major semi-axis is 1, and the latitudes by which it is put on a sphere. */
public final class Spheroid {
    /** The square of the eccentricity. */
    final double e2;

    final double flattening;

    /** Of the circle that is as long as a meridian. */
    final double meridianRadius;

    /** The value of {@link #zone} at the pole. */
    final double hemisphere;

    final SineSeries toRectifying;
    final SineSeries fromConformal;

    private final double e;
    private final SineSeries fromRectifying;
    private final SineSeries fromAuthalic;

    public Spheroid(double flattening) {
        this.flattening = flattening;
        this.e2 = flattening * (2 - flattening);
        this.e = sqrt(e2);
        this.hemisphere = zone(1);
        // The length of a meridian is the integral of its radius of curvature, taken term by term.
        double mean = 0;
        double[] terms = new double[SineSeries.TERMS];
        for (int n = 0; n < SineSeries.SAMPLES; n++) {
            double curvature = meridional(sin(SineSeries.sample(n))) / SineSeries.SAMPLES;
            mean += curvature;
            for (int k = 1; k <= terms.length; k++) {
                terms[k - 1] += curvature * cos(2 * k * SineSeries.sample(n)) / k;
            }
        }
        for (int k = 0; k < terms.length; k++) {
            terms[k] /= mean;
        }
        this.meridianRadius = mean;
        this.toRectifying = new SineSeries(terms);
        this.fromRectifying = toRectifying.inverse();
        this.fromConformal = SineSeries.of(this::conformal).inverse();
        this.fromAuthalic = SineSeries.of(this::authalic).inverse();
    }

    /** Of the sphere with the same surface. */
    public double authalicRadius() {
        return sqrt(hemisphere / 2);
    }

    /** The radius of curvature across the meridian, at the latitude with this sine. */
    double normal(double sine) {
        return 1 / sqrt(1 - e2 * sine * sine);
    }

    /** The radius of curvature along the meridian. */
    double meridional(double sine) {
        double normal = normal(sine);
        return (1 - e2) * normal * normal * normal;
    }

    /** The radius of a parallel. */
    double parallel(double latitude) {
        return cos(latitude) * normal(sin(latitude));
    }

    /** The distance from the equator. */
    double arc(double latitude) {
        return meridianRadius * toRectifying.at(latitude);
    }

    double latitudeOfArc(double arc) {
        double rectifying = arc / meridianRadius;
        return abs(rectifying) <= PI / 2 + PointMath.SLACK ? fromRectifying.at(rectifying) : Double.NaN;
    }

    /** The area between the equator and the parallel with this sine, over pi. */
    double zone(double sine) {
        return e == 0 ? 2 * sine : (1 - e2) * (sine / (1 - e2 * sine * sine) + areaTangent(e * sine) / e);
    }

    double authalic(double latitude) {
        return PointMath.arcSine(zone(sin(latitude)) / hemisphere);
    }

    double latitudeOfAuthalic(double authalic) {
        return fromAuthalic.at(authalic);
    }

    double latitudeOfZone(double zone) {
        return latitudeOfAuthalic(PointMath.arcSine(zone / hemisphere));
    }

    double conformal(double latitude) {
        return atan(conformalTangent(latitude));
    }

    double conformalTangent(double latitude) {
        double sine = sin(latitude);
        double growth = exp(e * areaTangent(e * sine));
        return ((sine + 1) / growth + (sine - 1) * growth) / (2 * cos(latitude));
    }

    /** The northing of Mercator's projection. */
    double isometric(double latitude) {
        return areaSine(conformalTangent(latitude));
    }

    double latitudeOfIsometric(double isometric) {
        return fromConformal.at(2 * atan(exp(isometric)) - PI / 2);
    }

    static double areaSine(double value) {
        return copySign(log(abs(value) + sqrt(1 + value * value)), value);
    }

    static double areaTangent(double value) {
        return log((1 + value) / (1 - value)) / 2;
    }
}
