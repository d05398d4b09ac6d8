package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/** A conformal projection by polynomials, whose coefficients Land Information New Zealand publishes. */
record NewZealandGrid() implements MapProjection {
    private static final double ORIGIN = toRadians(-41);
    private static final double[] ISOMETRIC = {
        0.6399175073,
        -0.1358797613,
        0.063294409,
        -0.02526853,
        0.0117879,
        -0.0055161,
        0.0026906,
        -0.001333,
        0.00067,
        -0.00034
    };
    private static final double[] REAL = {0.7557853228, 0.249204646, -0.001541739, -0.10162907, -0.26623489, -0.6870983
    };
    private static final double[] IMAGINARY = {0, 0.003371507, 0.04105856, 0.01727609, -0.36249218, -1.1651967};

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double north = toDegrees(latitude - ORIGIN) * 3600e-5;
        double isometric = 0;
        for (int n = ISOMETRIC.length - 1; n >= 0; n--) {
            isometric = (isometric + ISOMETRIC[n]) * north;
        }
        double re = 0;
        double im = 0;
        for (int n = REAL.length - 1; n >= 0; n--) {
            double next = (re + REAL[n]) * isometric - (im + IMAGINARY[n]) * longitude;
            im = (re + REAL[n]) * longitude + (im + IMAGINARY[n]) * isometric;
            re = next;
        }
        // Far from the islands the polynomials fold back over them.
        PointMath.set(point, PointMath.length(longitude, latitude - ORIGIN) < 0.35 ? im : Double.NaN, re);
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        PointMath.set(point, x / REAL[0], ORIGIN + y);
        PointMath.solve(this, x, y, point);
    }

    @Override
    public MapSheet sheet() {
        return MapSheet.cap(ORIGIN, 12);
    }
}
