package io.tilefuse.ogc.output;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.coverage.Spacing;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Gives a coverage the axes from which rasql's encoders draw the picture that WCPS asks for. They go by the axes' roles. */
final class PictureAxes {
    private PictureAxes() {}

    /** The coverage of a picture, which is north up however the cells are stored, unless {@code flip} has turned it. */
    static GridCoverage of(CoverageTerm term, boolean isTransposed) {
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
                .map(axis -> term.flipped().contains(axis.label()) ? axis.reversed() : axis)
                .toList());
    }

    /** The options, with the edges of a flipped map as its picture has them, so that each cell keeps its place. */
    static Options placed(CoverageTerm term, Options options) {
        GridCoverage map = term.coverage();
        if (term.flipped().isEmpty()
                || !map.hasMapAxes()
                || options.has("geoReference")
                || !map.axes().stream().allMatch(CoverageAxis::isRegular)) {
            return options;
        }
        Map<String, String> box = new TreeMap<>();
        for (CoverageAxis axis : map.axes()) {
            String name = axis.meaning().role().name().toLowerCase(Locale.ROOT);
            boolean isFlipped = term.flipped().contains(axis.label());
            box.put(name + "min", Double.toString(isFlipped ? axis.upper() : axis.lower()));
            box.put(name + "max", Double.toString(isFlipped ? axis.lower() : axis.upper()));
        }
        return options.with("geoReference", Map.of("bbox", box));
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
