package io.tilefuse.ogc.gml;

import io.tilefuse.model.axes.Band;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CoverageBand;
import io.tilefuse.ogc.coverage.DatePeriod;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.XmlWriter;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the documents of both editions of CIS have alike. */
final class GmlParts {
    static final String UNKNOWN_VALUE = "http://www.opengis.net/def/nil/OGC/0/unknown";

    private GmlParts() {}

    /** Something of each axis, in the document's order and between blanks. */
    static String each(GridCoverage coverage, Function<CoverageAxis, Object> item) {
        return coverage.axesInDocumentOrder().stream()
                .map(item)
                .map(String::valueOf)
                .collect(Collectors.joining(" "));
    }

    /** As an XML name. */
    static String unit(CoverageAxis axis) {
        String unit = axis.meaning().unit();
        if (axis.calendar().isPresent()) {
            return "d";
        }
        if (unit.isEmpty()) {
            return "GridSpacing";
        }
        return unit.startsWith("degree")
                ? "deg"
                : unit.replaceAll("[^\\w.-]", "_").replaceFirst("^(?![A-Za-z_])", "_");
    }

    /** As in UCUM, which has no blanks. */
    static String unit(CoverageBand band) {
        String units = band.toBand().text(Band.UNITS);
        return units.isEmpty() ? "10^0" : units.replaceAll("[:\\s]+", ".");
    }

    /** The step of a regular axis, in its {@link #unit}. */
    static double step(CoverageAxis axis) {
        return axis.step().orElseThrow() / (axis.calendar().isPresent() ? DatePeriod.DAY : 1);
    }

    static String indexSystem(GridCoverage coverage) {
        return "http://www.opengis.net/def/crs/OGC/0/Index" + coverage.axes().size() + "D";
    }

    /** The places in the document's order of the axes along which the cells are listed. GML names the fastest first. */
    static List<String> fastestFirst(GridCoverage coverage) {
        List<CoverageAxis> order = coverage.axesInDocumentOrder();
        return IntStream.range(0, order.size())
                .mapToObj(n -> "+" + (order.indexOf(coverage.axes().get(order.size() - 1 - n)) + 1))
                .toList();
    }

    static void cellOrder(XmlWriter xml, String element, GridCoverage coverage) throws IOException {
        if (!coverage.isScalar()) {
            xml.start(element)
                    .start("gml:GridFunction")
                    .leaf("gml:sequenceRule", "Linear", "axisOrder", String.join(" ", fastestFirst(coverage)))
                    .leaf(
                            "gml:startPoint",
                            each(coverage, axis -> axis.indices().lo()))
                    .end()
                    .end();
        }
    }

    static void bands(XmlWriter xml, CisVersion version, GridCoverage coverage) throws IOException {
        xml.start(version == CisVersion.CIS_1_0 ? "gmlcov:rangeType" : "cis:RangeType")
                .start("swe:DataRecord");
        for (CoverageBand band : coverage.bands()) {
            xml.start("swe:field", "name", band.name()).start("swe:Quantity");
            String description = band.toBand().text("long_name");
            if (!description.isEmpty()) {
                xml.leaf("swe:description", description);
            }
            if (band.nodata().isPresent()) {
                xml.start("swe:nilValues")
                        .start("swe:NilValues")
                        .leaf("swe:nilValue", exactly(band.nodata().getAsDouble()), "reason", UNKNOWN_VALUE)
                        .end()
                        .end();
            }
            xml.empty("swe:uom", "code", unit(band)).end().end();
        }
        xml.end().end();
    }

    static String exactly(double number) {
        return Double.toString(number).replaceFirst("\\.0$", "");
    }
}
