package io.tilefuse.geometry.feature;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One polygon, line or point.
 *
 * @param paths each holds x and y of its vertices in turn. A polygon holds what is inside an odd number of them
 */
public record Figure(boolean isArea, List<double[]> paths) {
    /** The least and greatest x, for the axis 0, or y, for the axis 1. */
    public DoubleSummaryStatistics bounds(int axis) {
        return paths.stream()
                .flatMapToDouble(path -> IntStream.range(0, path.length / 2).mapToDouble(n -> path[2 * n + axis]))
                .summaryStatistics();
    }

    /** Whether a point is inside a polygon. */
    public boolean holds(double x, double y) {
        boolean inside = false;
        for (double[] path : paths) {
            for (int n = 0, before = path.length - 2; n < path.length; before = n, n += 2) {
                inside ^= (path[n + 1] > y) != (path[before + 1] > y)
                        && x
                                < path[n]
                                        + (path[before] - path[n])
                                                * (y - path[n + 1])
                                                / (path[before + 1] - path[n + 1]);
            }
        }
        return inside;
    }
}
