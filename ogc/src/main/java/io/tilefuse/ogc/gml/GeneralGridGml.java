package io.tilefuse.ogc.gml;

import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.XmlWriter;
import java.io.IOException;
import java.util.stream.Stream;

/** Writes where a coverage lies, in CIS 1.1. */
record GeneralGridGml(XmlWriter xml, GridCoverage coverage) {
    void write() throws IOException {
        String system = CrsNames.url(coverage);
        String labels = GmlParts.each(coverage, CoverageAxis::label);
        xml.start(
                "cis:Envelope",
                "srsName",
                system,
                "axisLabels",
                labels,
                "srsDimension",
                coverage.axes().size());
        for (CoverageAxis axis : coverage.axesInDocumentOrder()) {
            xml.empty("cis:AxisExtent", extent(axis));
        }
        xml.end();

        xml.start("cis:DomainSet").start("cis:GeneralGrid", "srsName", system, "axisLabels", labels);
        for (CoverageAxis axis : coverage.axesInDocumentOrder()) {
            axis(axis);
        }
        xml.start("cis:GridLimits", "srsName", GmlParts.indexSystem(coverage), "axisLabels", labels);
        for (CoverageAxis axis : coverage.axesInDocumentOrder()) {
            xml.empty(
                    "cis:IndexAxis",
                    "axisLabel",
                    axis.label(),
                    "lowerBound",
                    axis.indices().lo(),
                    "upperBound",
                    axis.indices().hi());
        }
        xml.end().end().end();
    }

    private void axis(CoverageAxis axis) throws IOException {
        if (axis.isRegular()) {
            xml.empty("cis:RegularAxis", extent(axis, "resolution", CoverageAxis.spellNumber(GmlParts.step(axis))));
            return;
        }
        xml.start("cis:IrregularAxis", "axisLabel", axis.label(), "uomLabel", GmlParts.unit(axis));
        for (long n = 0; n < axis.size(); n++) {
            xml.leaf(
                    "cis:C",
                    axis.labels().isPresent()
                            ? axis.labels().get().spell(n)
                            : axis.spell(axis.spacing().at(n)));
        }
        xml.end();
    }

    private static Object[] extent(CoverageAxis axis, String... more) {
        return Stream.concat(
                        Stream.of(
                                "axisLabel",
                                axis.label(),
                                "uomLabel",
                                GmlParts.unit(axis),
                                "lowerBound",
                                axis.spell(axis.lower()),
                                "upperBound",
                                axis.spell(axis.upper())),
                        Stream.of(more))
                .toArray();
    }
}
