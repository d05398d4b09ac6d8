package io.tilefuse.model.axes;

import java.util.Optional;
import java.util.function.IntToDoubleFunction;

/**
 * The longitudes that a region over the data's seam lacks. Europe cut from 0 to 360 has 0 to 40 and then 350 to 359, and
 * its cells at 40 and 350 do not meet half way.
 *
 * @param after the number of the last cell before it, counted from the least longitude
 */
record LongitudeGap(int after, double from, double to) {
    /** How much of a step may be rounding. */
    private static final double UNEVENNESS = 0.05;

    /** The widest step round the globe, if it is not at the axis's ends and breaks an even spacing. */
    static Optional<LongitudeGap> among(double[] rising) {
        int count = rising.length;
        IntToDoubleFunction step = n -> n + 1 < count ? rising[n + 1] - rising[n] : rising[0] + Axis.TURN - rising[n];
        int widest = 0;
        for (int n = 1; n < count; n++) {
            widest = step.applyAsDouble(n) >= step.applyAsDouble(widest) ? n : widest;
        }
        double before = step.applyAsDouble((widest + count - 1) % count);
        double beyond = step.applyAsDouble((widest + 1) % count);
        boolean isEven = Math.abs(before - beyond) < UNEVENNESS * before;
        return widest + 1 < count && isEven && step.applyAsDouble(widest) > 2 * before
                ? Optional.of(new LongitudeGap(widest, rising[widest] + before / 2, rising[widest + 1] - beyond / 2))
                : Optional.empty();
    }
}
