package io.tilefuse.formats.grib.grid;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.formats.grib.section.GribErrors;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Numbers;
import java.util.Arrays;

/** The rows of a Gaussian grid. The sines of their latitudes are the roots of a Legendre polynomial. */
final class GaussianLatitudes {
    /** The finest grid in use has 8,000. */
    private static final int MOST_PARALLELS = 8192;

    private static final int NEWTON_STEPS = 4;

    /** The files of a series all ask for the same, and the time grows with the square of their number. */
    private static final RecentValues<Long, double[]> RECENT =
            new RecentValues<>(all -> (long) all.length * Double.BYTES);

    private GaussianLatitudes() {}

    /** Those from one row to another, whose latitudes are rounded. */
    static Numbers between(double first, double last, PointOrder points, long parallels) {
        if (parallels > MOST_PARALLELS) {
            throw ErrorCode.LIMIT_EXCEEDED.error(
                    "a Gaussian grid may have %d rows from pole to equator, not %d", MOST_PARALLELS, parallels);
        }
        int count = 2 * (int) parallels;
        int start = rowAt(first, count);
        int step = -points.yDirection();
        if (rowAt(last, count) != start + step * (points.rows() - 1)) {
            throw GribErrors.damaged(
                    "a Gaussian grid does not have %d rows from %s to %s".formatted(points.rows(), first, last));
        }
        double[] all = RECENT.get(parallels, () -> northToSouth(count));
        double[] rows = new double[(int) points.rows()];
        Arrays.setAll(rows, n -> all[start + step * n]);
        return new ListedNumbers(Atom.DOUBLE, rows);
    }

    /** The rows are very nearly evenly spaced. */
    private static int rowAt(double latitude, int count) {
        return (int) Math.max(0, Math.min(count - 1, Math.round((90 - latitude) / 180 * (count + 0.5) - 0.75)));
    }

    private static double[] northToSouth(int count) {
        double[] latitudes = new double[count];
        for (int row = 0; row < count / 2; row++) {
            StopSignal.check();
            double sine = Math.cos(Math.PI * (row + 0.75) / (count + 0.5));
            for (int n = 0; n < NEWTON_STEPS; n++) {
                sine -= valueOverSlope(count, sine);
            }
            latitudes[row] = Math.toDegrees(Math.asin(sine));
            latitudes[count - 1 - row] = -latitudes[row];
        }
        return latitudes;
    }

    private static double valueOverSlope(int degree, double x) {
        double below = 1;
        double value = x;
        for (int k = 2; k <= degree; k++) {
            double next = ((2 * k - 1) * x * value - (k - 1) * below) / k;
            below = value;
            value = next;
        }
        return value * (x * x - 1) / (degree * (x * value - below));
    }
}
