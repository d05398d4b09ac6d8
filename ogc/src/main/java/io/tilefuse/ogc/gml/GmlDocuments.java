package io.tilefuse.ogc.gml;

import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.XmlWriter;
import io.tilefuse.views.ViewDocument;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The outer elements of coverages and of their descriptions. */
public final class GmlDocuments {
    public static final String MEDIA_TYPE = "application/gml+xml";

    private static final String BETWEEN_VALUES = "</cis:V><cis:V>";
    private static final String OGC = "http://www.opengis.net/";

    private GmlDocuments() {}

    /** The punctuation of a coverage's cells, as options of rasql's CSV. */
    public static Map<String, String> punctuation(CisVersion version, GridCoverage coverage) {
        if (version.fitting(coverage) == CisVersion.CIS_1_0) {
            return Map.of("valueSeparator", ",", "structValueStart", "", "structValueEnd", "");
        }
        return coverage.bands().size() == 1
                ? Map.of("valueSeparator", BETWEEN_VALUES)
                : Map.of(
                        "valueSeparator",
                        "</cis:CV><cis:CV>",
                        "structValueStart",
                        "<cis:V>",
                        "componentSeparator",
                        BETWEEN_VALUES,
                        "structValueEnd",
                        "</cis:V>");
    }

    /** A coverage whose cells come in grid order, with that {@link #punctuation}. */
    public static void coverage(GridCoverage coverage, CisVersion wanted, ViewDocument.Content cells, OutputStream out)
            throws IOException {
        CisVersion version = wanted.fitting(coverage);
        try (XmlWriter xml = new XmlWriter(out)) {
            start(xml, coverage, version);
            if (version == CisVersion.CIS_1_0) {
                xml.start("gml:DataBlock").empty("gml:rangeParameters").start("gml:tupleList", "cs", " ", "ts", ",");
            } else {
                xml.start("cis:DataBlock").start(coverage.bands().size() == 1 ? "cis:V" : "cis:CV");
            }
            finish(xml.verbatim(cells).end().end(), coverage, version);
        }
    }

    /** A coverage whose cells are in another part of the same answer. */
    public static void reference(
            GridCoverage coverage, CisVersion wanted, String url, String mediaType, OutputStream out)
            throws IOException {
        CisVersion version = wanted.fitting(coverage);
        try (XmlWriter xml = new XmlWriter(out)) {
            start(xml, coverage, version);
            if (version == CisVersion.CIS_1_0) {
                xml.start("gml:File")
                        .empty("gml:rangeParameters", "xlink:href", url, "xlink:arcrole", "fileReference")
                        .leaf("gml:fileReference", url)
                        .empty("gml:fileStructure")
                        .leaf("gml:mimeType", mediaType)
                        .end();
            } else {
                xml.leaf("cis:FileReference", url);
            }
            finish(xml, coverage, version);
        }
    }

    private static void start(XmlWriter xml, GridCoverage coverage, CisVersion version) throws IOException {
        if (version == CisVersion.CIS_1_0) {
            xml.start("gmlcov:" + coverage.subtype(), namespaces(version, "gml:id", coverage.id()));
            RectifiedGridGml grid = new RectifiedGridGml(xml, coverage);
            grid.envelope();
            grid.domainSet();
            xml.start("gml:rangeSet");
            return;
        }
        xml.start("cis:" + CisVersion.GENERAL_GRID, namespaces(version, "gml:id", coverage.id()));
        GmlParts.cellOrder(xml, "cis:CoverageFunction", coverage);
        new GeneralGridGml(xml, coverage).write();
        xml.start("cis:RangeSet");
    }

    private static void finish(XmlWriter xml, GridCoverage coverage, CisVersion version) throws IOException {
        xml.end();
        if (version == CisVersion.CIS_1_0) {
            GmlParts.cellOrder(xml, "gml:coverageFunction", coverage);
        }
        GmlParts.bands(xml, version, coverage);
    }

    /** The answer to {@code DescribeCoverage}. CIS 1.0 has only the document of WCS 2.0, which 2.1 takes over. */
    public static void descriptions(List<GridCoverage> coverages, CisVersion version, OutputStream out)
            throws IOException {
        String wcs = version == CisVersion.CIS_1_0 ? "wcs:" : "wcs21:";
        try (XmlWriter xml = new XmlWriter(out)) {
            xml.start(
                    wcs + "CoverageDescriptions",
                    namespaces(version, "xmlns:wcs", OGC + "wcs/2.0", "xmlns:wcs21", OGC + "wcs/2.1/gml"));
            for (GridCoverage coverage : coverages) {
                xml.start(wcs + "CoverageDescription", "gml:id", coverage.id());
                if (version == CisVersion.CIS_1_0) {
                    // GDAL places the cells of a GeoTIFF by this description, and not by the file's own tags.
                    GridCoverage picture = coverage.asPicture();
                    RectifiedGridGml grid = new RectifiedGridGml(xml, picture);
                    grid.envelope();
                    GmlParts.cellOrder(xml.leaf("wcs:CoverageId", coverage.id()), "gml:coverageFunction", picture);
                    grid.domainSet();
                } else {
                    GmlParts.cellOrder(xml.leaf("wcs:CoverageId", coverage.id()), "gml:coverageFunction", coverage);
                    new GeneralGridGml(xml, coverage).write();
                }
                GmlParts.bands(xml, version, coverage);
                xml.start("wcs:ServiceParameters")
                        .leaf(
                                "wcs:CoverageSubtype",
                                version == CisVersion.CIS_1_0 ? coverage.subtype() : CisVersion.GENERAL_GRID)
                        .leaf("wcs:nativeFormat", MEDIA_TYPE)
                        .end()
                        .end();
            }
        }
    }

    private static Object[] namespaces(CisVersion version, String... attributes) {
        Stream<String> own = version == CisVersion.CIS_1_0
                ? Stream.of("xmlns:gmlcov", OGC + "gmlcov/1.0", "xmlns:rgrid", OGC + "gml/3.3/rgrid")
                : Stream.of("xmlns:cis", OGC + "cis/1.1/gml");
        Stream<String> shared = Stream.of(
                "xmlns:gml",
                OGC + "gml/3.2",
                "xmlns:swe",
                OGC + "swe/2.0",
                "xmlns:xlink",
                "http://www.w3.org/1999/xlink");
        return Stream.of(own, shared, Stream.of(attributes))
                .flatMap(each -> each)
                .toArray();
    }
}
