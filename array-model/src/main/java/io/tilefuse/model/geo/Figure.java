package io.tilefuse.model.geo;

import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One polygon, line or point.
 *
 * @param paths each holds x and y of its vertices in turn. A polygon's first is its outline, and the others its holes
 */
public record Figure(boolean isArea, List<double[]> paths) {
    /** The least and greatest x, for the axis 0, or y, for the axis 1. */
    public DoubleSummaryStatistics bounds(int axis) {
        return paths.stream()
                .flatMapToDouble(path -> IntStream.range(0, path.length / 2).mapToDouble(n -> path[2 * n + axis]))
                .summaryStatistics();
    }
}
