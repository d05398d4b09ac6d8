package io.tilefuse.ogc.gml;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.XmlWriter;
import java.io.IOException;
import java.util.Comparator;

/** Writes where a coverage lies, in CIS 1.0. Dates stand in quotes among the numbers, where GDAL and OWSLib look for them. */
record RectifiedGridGml(XmlWriter xml, GridCoverage coverage) {
    void envelope() throws IOException {
        if (coverage.isScalar()) {
            return;
        }
        xml.start("gml:boundedBy")
                .start(
                        "gml:Envelope",
                        "srsName",
                        CrsNames.url(coverage),
                        "axisLabels",
                        GmlParts.each(coverage, CoverageAxis::label),
                        "uomLabels",
                        GmlParts.each(coverage, GmlParts::unit),
                        "srsDimension",
                        coverage.axes().size())
                .leaf("gml:lowerCorner", GmlParts.each(coverage, axis -> axis.quote(axis.lower())))
                .leaf("gml:upperCorner", GmlParts.each(coverage, axis -> axis.quote(axis.upper())))
                .end()
                .end();
    }

    void domainSet() throws IOException {
        xml.start("gml:domainSet");
        if (!coverage.isScalar()) {
            grid(coverage.axes().stream().allMatch(CoverageAxis::isRegular), CrsNames.url(coverage));
        }
        xml.end();
    }

    private void grid(boolean isRegular, String system) throws IOException {
        xml.start(
                        isRegular ? "gml:RectifiedGrid" : "rgrid:ReferenceableGridByVectors",
                        "gml:id",
                        coverage.id() + "-grid",
                        "dimension",
                        coverage.axes().size())
                .start("gml:limits")
                .start("gml:GridEnvelope")
                .leaf("gml:low", GmlParts.each(coverage, axis -> axis.indices().lo()))
                .leaf("gml:high", GmlParts.each(coverage, axis -> axis.indices().hi()))
                .end()
                .end()
                .leaf("gml:axisLabels", GmlParts.each(coverage, CoverageAxis::label))
                .start(isRegular ? "gml:origin" : "rgrid:origin")
                .start("gml:Point", "gml:id", coverage.id() + "-origin", "srsName", system)
                .leaf(
                        "gml:pos",
                        GmlParts.each(
                                coverage, axis -> axis.quote(axis.spacing().at(0))))
                .end()
                .end();
        // Vectors that name their axes may come in any order, and GDAL takes the first for x.
        Comparator<CoverageAxis> order = Comparator.comparing(
                axis -> isRegular ? Axis.Role.OTHER : axis.meaning().role());
        for (CoverageAxis axis :
                coverage.axesInDocumentOrder().stream().sorted(order).toList()) {
            String step = CoverageAxis.spellNumber(axis.isRegular() ? GmlParts.step(axis) : 1);
            String vector = GmlParts.each(coverage, other -> other.label().equals(axis.label()) ? step : "0");
            if (isRegular) {
                xml.leaf("gml:offsetVector", vector, "srsName", system);
                continue;
            }
            xml.start("rgrid:generalGridAxis")
                    .start("rgrid:GeneralGridAxis")
                    .leaf("rgrid:offsetVector", vector, "srsName", system);
            coefficients(axis);
            xml.leaf("rgrid:gridAxesSpanned", axis.label())
                    .leaf("rgrid:sequenceRule", "Linear", "axisOrder", "+1")
                    .end()
                    .end();
        }
        xml.end();
    }

    /** A number is its distance from the origin. A regular axis lists none. */
    private void coefficients(CoverageAxis axis) throws IOException {
        double origin = axis.calendar().isPresent() ? 0 : axis.spacing().at(0);
        xml.start("rgrid:coefficients").text("");
        for (long n = 0; !axis.isRegular() && n < axis.size(); n++) {
            xml.text((n == 0 ? "" : " ") + axis.quote(axis.spacing().at(n) - origin));
        }
        xml.end();
    }
}
