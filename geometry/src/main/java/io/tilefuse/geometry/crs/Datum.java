package io.tilefuse.geometry.crs;

import java.util.List;

/**
 * Carries longitudes from Greenwich and latitudes, in radians, between an earth and WGS 84. Like PROJ, it takes for
 * each point the most accurate shift that is published for that place. Where there is none it takes the nearest.
 */
final class Datum {
    private static final double SECOND = Math.toRadians(1 / 3600.0);
    private static final Solid WGS84 = new Solid(Earth.WGS84);

    private final Solid solid;
    private final DatumShift[] shifts;

    /** The parameters of each shift, in metres, radians and as a factor. They are empty if it moves nothing. */
    private final double[][] helmerts;

    /** @param shifts at least one, with the best first */
    Datum(Earth earth, List<DatumShift> shifts) {
        this.solid = new Solid(earth);
        this.shifts = shifts.toArray(DatumShift[]::new);
        this.helmerts = new double[shifts.size()][];
        for (int n = 0; n < helmerts.length; n++) {
            helmerts[n] = new double[shifts.get(n).isNone() && earth.hasFigureOf(Earth.WGS84) ? 0 : 7];
            for (int i = 0; i < helmerts[n].length; i++) {
                double value = shifts.get(n).helmert().get(i);
                helmerts[n][i] = i < 3 ? value : i < 6 ? value * SECOND : 1 + value / 1e6;
            }
        }
    }

    void toWgs84(double[] point) {
        int n = choose(point);
        point[0] += shifts[n].eastward() * SECOND;
        point[1] += shifts[n].northward() * SECOND;
        move(n, true, point);
    }

    void fromWgs84(double[] point) {
        int n = choose(point);
        move(n, false, point);
        point[0] -= shifts[n].eastward() * SECOND;
        point[1] -= shifts[n].northward() * SECOND;
    }

    private int choose(double[] point) {
        int best = 0;
        double least = Double.POSITIVE_INFINITY;
        for (int n = 0; shifts.length > 1 && n < shifts.length && least > 0; n++) {
            double distance = shifts[n].distance(Math.toDegrees(point[0]), Math.toDegrees(point[1]));
            if (distance < least) {
                least = distance;
                best = n;
            }
        }
        return best;
    }

    private void move(int shift, boolean forwards, double[] point) {
        double[] helmert = helmerts[shift];
        if (helmert.length == 0) {
            return;
        }
        Solid own = shifts[shift].northward() == 0 ? solid : WGS84;
        Solid from = forwards ? own : WGS84;
        double sine = Math.sin(point[1]);
        double normal = from.major / Math.sqrt(1 - from.e2 * sine * sine);
        double ring = normal * Math.cos(point[1]);
        double before = forwards ? 0 : -1;
        double x = ring * Math.cos(point[0]) + before * helmert[0];
        double y = ring * Math.sin(point[0]) + before * helmert[1];
        double z = normal * (1 - from.e2) * sine + before * helmert[2];
        double sense = forwards ? 1 : -1;
        double scale = forwards ? helmert[6] : 1 / helmert[6];
        double after = forwards ? 1 : 0;
        (forwards ? WGS84 : own)
                .locate(
                        scale * (x + sense * (helmert[4] * z - helmert[5] * y)) + after * helmert[0],
                        scale * (y + sense * (helmert[5] * x - helmert[3] * z)) + after * helmert[1],
                        scale * (z + sense * (helmert[3] * y - helmert[4] * x)) + after * helmert[2],
                        point);
    }

    /** An ellipsoid in space. */
    private record Solid(double major, double minor, double e2) {
        Solid(Earth earth) {
            this(earth.semiMajor(), earth.semiMinor(), 1 - Math.pow(earth.semiMinor() / earth.semiMajor(), 2));
        }

        /** By Bowring's formula, which is exact to far below a millimetre near the surface. */
        void locate(double x, double y, double z, double[] point) {
            double ring = Math.sqrt(x * x + y * y);
            double length = Math.sqrt(z * major * z * major + ring * minor * ring * minor);
            double sine = z * major / length;
            double cosine = ring * minor / length;
            point[0] = Math.atan2(y, x);
            point[1] = Math.atan2(
                    z + e2 / (1 - e2) * minor * sine * sine * sine, ring - e2 * major * cosine * cosine * cosine);
        }
    }
}
