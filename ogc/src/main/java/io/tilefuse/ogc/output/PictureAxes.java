package io.tilefuse.ogc.output;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.coverage.Spacing;
import java.util.List;
import java.util.Optional;

/** Gives a coverage the axes from which rasql's encoders draw the picture that WCPS asks for. They go by the axes' roles. */
final class PictureAxes {
    private PictureAxes() {}

    /**
     * The coverage of a picture.
     *
     * @param isPlaced whether the format says where the cells lie. One that does is north up, however they are stored
     */
    static GridCoverage of(CoverageTerm term, boolean isTransposed, boolean isPlaced) {
        GridCoverage coverage = term.coverage();
        if (coverage.axes().size() != 2) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "a picture has two axes, but this has %s",
                            coverage.isScalar() ? "none" : String.join(", ", coverage.labels()))
                    .advise("Slice the others, or encode as netcdf, csv, json or gml.");
        }
        if (!coverage.hasMapAxes()) {
            return coverage.withAxes(
                    coverage.axes().stream().map(CoverageAxis::offMap).toList());
        }
        CoverageAxis first = coverage.axes().get(0);
        CoverageAxis second = coverage.axes().get(1);
        if (isTransposed && first.meaning().role() == Axis.Role.X) {
            return coverage.withAxes(List.of(stretched(second, first.indices()), stretched(first, second.indices())));
        }
        return coverage.withAxes(coverage.axes().stream()
                .map(axis -> !isPlaced && term.flipped().contains(axis.label()) ? axis.reversed() : axis)
                .toList());
    }

    /** A map's axis over the indices of the other, from the west or the north. */
    private static CoverageAxis stretched(CoverageAxis axis, Interval indices) {
        double step = (axis.upper() - axis.lower()) / (double) indices.extent();
        Spacing cells = axis.meaning().role() == Axis.Role.X
                ? new Spacing.Regular(axis.lower(), step)
                : new Spacing.Regular(axis.upper(), -step);
        return new CoverageAxis(axis.meaning(), indices, cells, Optional.empty());
    }
}
