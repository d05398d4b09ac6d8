package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.sin;

import java.util.function.DoubleUnaryOperator;

/**
 * One kind of latitude as a function of another: the angle plus a sum of sines of its even multiples. On a planet each
 * term is some hundred times less than the one before, so a few samples give the coefficients to full precision.
 */
final class SineSeries {
    static final int TERMS = 6;
    static final int SAMPLES = 8;

    /** The coefficient of sin 2kx is at k - 1. */
    private final double[] coefficients;

    SineSeries(double[] coefficients) {
        this.coefficients = coefficients;
    }

    static double sample(int n) {
        return (n + 0.5) * PI / (2 * SAMPLES);
    }

    static SineSeries of(DoubleUnaryOperator latitude) {
        double[] coefficients = new double[TERMS];
        for (int n = 0; n < SAMPLES; n++) {
            double excess = latitude.applyAsDouble(sample(n)) - sample(n);
            for (int k = 1; k <= TERMS; k++) {
                coefficients[k - 1] += excess * sin(2 * k * sample(n)) * 2 / SAMPLES;
            }
        }
        return new SineSeries(coefficients);
    }

    SineSeries inverse() {
        return of(value -> {
            double angle = value;
            for (int step = 0; step < 12; step++) {
                angle += value - at(angle);
            }
            return angle;
        });
    }

    double at(double angle) {
        return at(angle, sin(2 * angle), cos(2 * angle));
    }

    /** By Clenshaw's summation, given the sine and cosine of twice the angle. */
    double at(double angle, double sine, double cosine) {
        double sum = 0;
        double before = 0;
        for (int k = TERMS - 1; k >= 0; k--) {
            double next = coefficients[k] + 2 * cosine * sum - before;
            before = sum;
            sum = next;
        }
        return angle + sum * sine;
    }

    /** Adds the sines for a complex angle z to the point, real part first, given sin 2z and cos 2z. */
    void addTo(double[] point, double sineRe, double sineIm, double cosineRe, double cosineIm) {
        double re = 0;
        double im = 0;
        double beforeRe = 0;
        double beforeIm = 0;
        for (int k = TERMS - 1; k >= 0; k--) {
            double nextRe = coefficients[k] + 2 * (cosineRe * re - cosineIm * im) - beforeRe;
            double nextIm = 2 * (cosineRe * im + cosineIm * re) - beforeIm;
            beforeRe = re;
            beforeIm = im;
            re = nextRe;
            im = nextIm;
        }
        point[0] += re * sineRe - im * sineIm;
        point[1] += re * sineIm + im * sineRe;
    }
}
