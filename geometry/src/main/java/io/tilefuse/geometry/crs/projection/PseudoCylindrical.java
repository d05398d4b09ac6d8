package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.asin;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static java.lang.Math.sqrt;

import java.util.function.DoubleUnaryOperator;

/**
 * A map of the world whose parallels are straight and evenly divided. Each has a parameter of its own for the latitude.
 *
 * @param parameter of a latitude
 * @param latitude of a parameter
 * @param width x for each radian of longitude, at a parameter
 * @param northing y at a parameter
 * @param atNorthing the parameter at a y
 */
record PseudoCylindrical(
        DoubleUnaryOperator parameter,
        DoubleUnaryOperator latitude,
        DoubleUnaryOperator width,
        DoubleUnaryOperator northing,
        DoubleUnaryOperator atNorthing)
        implements MapProjection {
    private static final int MOST_STEPS = 60;

    static PseudoCylindrical sinusoidal(Spheroid earth) {
        DoubleUnaryOperator same = DoubleUnaryOperator.identity();
        return new PseudoCylindrical(same, same, earth::parallel, earth::arc, earth::latitudeOfArc);
    }

    static PseudoCylindrical mollweide() {
        DoubleUnaryOperator sine = t -> (2 * t + sin(2 * t)) / PI;
        DoubleUnaryOperator slope = t -> (2 + 2 * cos(2 * t)) / PI;
        return new PseudoCylindrical(
                latitude -> isPole(latitude) ? latitude : root(sine, slope, sin(latitude)),
                t -> PointMath.arcSine(sine.applyAsDouble(t)),
                t -> sqrt(8) / PI * cos(t),
                t -> sqrt(2) * sin(t),
                y -> PointMath.arcSine(y / sqrt(2)));
    }

    static PseudoCylindrical eckertFour() {
        DoubleUnaryOperator sine = t -> (t + sin(t) * (cos(t) + 2)) / (2 + PI / 2);
        DoubleUnaryOperator slope = t -> 2 * cos(t) * (1 + cos(t)) / (2 + PI / 2);
        double height = 2 * sqrt(PI / (4 + PI));
        return new PseudoCylindrical(
                latitude -> isPole(latitude) ? latitude : root(sine, slope, sin(latitude)),
                t -> PointMath.arcSine(sine.applyAsDouble(t)),
                t -> height / PI * (1 + cos(t)),
                t -> height * sin(t),
                y -> PointMath.arcSine(y / height));
    }

    /** By Šavrič, Patterson and Jenny. */
    static PseudoCylindrical equalEarth(Spheroid earth) {
        double radius = earth.authalicRadius();
        double squeeze = sqrt(3) / 2;
        DoubleUnaryOperator northing =
                t -> radius * t * (1.340264 - 0.081106 * t * t + sixth(t) * (0.000893 + 0.003796 * t * t));
        DoubleUnaryOperator slope =
                t -> radius * (1.340264 - 3 * 0.081106 * t * t + sixth(t) * (7 * 0.000893 + 9 * 0.003796 * t * t));
        double top = northing.applyAsDouble(PI / 3) + PointMath.SLACK;
        return new PseudoCylindrical(
                latitude -> asin(squeeze * earth.zone(sin(latitude)) / earth.hemisphere),
                t -> earth.latitudeOfZone(earth.hemisphere * sin(t) / squeeze),
                t -> radius * radius * cos(t) / (squeeze * slope.applyAsDouble(t)),
                northing,
                y -> abs(y) <= top ? root(northing, slope, y) : Double.NaN);
    }

    private static double sixth(double value) {
        double cube = value * value * value;
        return cube * cube;
    }

    private static boolean isPole(double latitude) {
        return abs(sin(latitude)) == 1;
    }

    /** Where a rising function has a value, by Newton's method. */
    private static double root(DoubleUnaryOperator function, DoubleUnaryOperator slope, double value) {
        double at = 0;
        double change = 1;
        for (int step = 0; step < MOST_STEPS && abs(change) > 1e-12; step++) {
            change = (value - function.applyAsDouble(at)) / slope.applyAsDouble(at);
            at += change;
        }
        return at;
    }

    @Override
    public void forward(double longitude, double parallel, double[] point) {
        double at = parameter.applyAsDouble(parallel);
        PointMath.set(point, longitude * width.applyAsDouble(at), northing.applyAsDouble(at));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double at = atNorthing.applyAsDouble(y);
        PointMath.setWithinTurn(point, x / width.applyAsDouble(at), latitude.applyAsDouble(at));
    }
}
