package io.tilefuse.geometry.crs.projection;

import static java.lang.Math.abs;
import static java.lang.Math.copySign;
import static java.lang.Math.toDegrees;
import static java.lang.Math.toRadians;

/** Goode's interrupted map: lobes that are sinusoidal near the equator, and Mollweide's towards the poles. */
final class Homolosine implements MapProjection {
    /** The latitude at which the parallels of the two are equally long. */
    private static final double JOINT = toRadians(40 + 44 / 60.0 + 11.8 / 3600);

    private final MapProjection inner = PseudoCylindrical.sinusoidal(new Spheroid(0));
    private final MapProjection outer = PseudoCylindrical.mollweide();
    private final double step;

    Homolosine() {
        double[] joint = new double[2];
        outer.forward(0, JOINT, joint);
        this.step = joint[1] - JOINT;
    }

    /** The central meridian of the lobe that holds a longitude. */
    private static double lobe(double longitude, boolean north) {
        double degrees = toDegrees(longitude);
        if (north) {
            return toRadians(degrees <= -40 ? -100 : 30);
        }
        return toRadians(degrees <= -100 ? -160 : degrees <= -20 ? -60 : degrees <= 80 ? 20 : 140);
    }

    @Override
    public void forward(double longitude, double latitude, double[] point) {
        double lobe = lobe(longitude, latitude >= 0);
        boolean polar = abs(latitude) > JOINT;
        (polar ? outer : inner).forward(longitude - lobe, latitude, point);
        PointMath.set(point, point[0] + lobe, point[1] - (polar ? copySign(step, latitude) : 0));
    }

    @Override
    public void inverse(double x, double y, double[] point) {
        double lobe = lobe(x, y >= 0);
        boolean polar = abs(y) > JOINT;
        (polar ? outer : inner).inverse(x - lobe, y + (polar ? copySign(step, y) : 0), point);
        double longitude = point[0] + lobe;
        PointMath.setWithinTurn(point, lobe(longitude, y >= 0) == lobe ? longitude : Double.NaN, point[1]);
    }
}
