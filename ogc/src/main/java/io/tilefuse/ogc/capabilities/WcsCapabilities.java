package io.tilefuse.ogc.capabilities;

import io.tilefuse.engine.Database;
import io.tilefuse.ogc.capabilities.Holdings.PlacedLayer;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.coverage.GridCoverage;
import io.tilefuse.ogc.ows.OwsOperation;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.ows.Service;
import io.tilefuse.ogc.ows.XmlWriter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** {@code GetCapabilities} of WCS. Version 2.1 has the document of 2.0. */
public record WcsCapabilities(Database database) implements OwsOperation {
    private static final String OGC = "http://www.opengis.net/";

    private static final List<String> PROFILES = Stream.of(
                    "WCS/2.0/conf/core",
                    "WCS/2.1/conf/core",
                    "WCS_protocol-binding_get-kvp/1.0/conf/get-kvp",
                    "WCS_protocol-binding_post-xml/1.0/conf/post-xml",
                    "GMLCOV/1.0/conf/gml-coverage",
                    "GMLCOV/1.0/conf/multipart",
                    "GMLCOV_geotiff-coverages/1.0/conf/geotiff-coverage",
                    "WCS_service-extension_range-subsetting/1.0/conf/record-subsetting",
                    "WCS_service-extension_scaling/1.0/conf/scaling",
                    "WCS_service-extension_interpolation/1.0/conf/interpolation",
                    "WCS_service-extension_crs/1.0/conf/crs",
                    "WCS_service-extension_processing/2.0/conf/processing")
            .map(name -> OGC + "spec/" + name)
            .toList();

    private static final List<String> FORMATS = List.of(
            "image/tiff",
            "application/netcdf",
            "application/gml+xml",
            "application/json",
            "text/csv",
            "image/png",
            "image/jpeg");

    private record Summary(String id, String subtype, Optional<PlacedLayer> place) {}

    @Override
    public void answer(OwsRequest request, OwsReply reply) throws IOException {
        request.parameters()
                .allowOnly("sections", "acceptVersions", "acceptFormats", "acceptLanguages", "updateSequence");
        CapabilitiesDocument document = new CapabilitiesDocument(Service.WCS, request);
        document.allowSections("ServiceMetadata", "Languages");
        String version = document.version().startsWith("2.1") ? "2.1.0" : "2.0.1";
        List<Summary> coverages = document.wants("Contents")
                ? new Holdings(database, request)
                        .list((name, array) -> Optional.of(
                                new Summary(name, GridCoverage.of(name, array).subtype(), PlacedLayer.of(name, array))))
                : List.of();
        CapabilitiesDocument.send(reply, XmlWriter.MEDIA_TYPE, xml -> {
            xml.start("wcs:Capabilities", "version", version)
                    .namespace("wcs", OGC + "wcs/2.0")
                    .namespace("ows", OGC + "ows/2.0")
                    .namespace("crs", OGC + "wcs/crs/1.0")
                    .namespace("int", OGC + "wcs/interpolation/1.0")
                    .namespace("xlink", CapabilitiesDocument.XLINK);
            document.writeHead(
                    xml,
                    List.of("2.0.1", "2.1.0"),
                    PROFILES,
                    List.of("GetCapabilities", "DescribeCoverage", "GetCoverage", "ProcessCoverages"));
            if (document.wants("ServiceMetadata")) {
                writeMetadata(xml, coverages);
            }
            if (document.wants("Contents")) {
                writeContents(xml, coverages);
            }
        });
    }

    /** Any EPSG code is taken. Those of the coverages, and the usual two, stand for all. */
    private static void writeMetadata(XmlWriter xml, List<Summary> coverages) throws IOException {
        IntStream own = coverages.stream()
                .flatMap(coverage ->
                        coverage.place().flatMap(placed -> placed.layer().codedCrs()).stream())
                .mapToInt(crs -> crs.epsg().orElseThrow());
        xml.start("wcs:ServiceMetadata").leaves("wcs:formatSupported", FORMATS).start("wcs:Extension");
        xml.start("crs:CrsMetadata")
                .leaves(
                        "crs:crsSupported",
                        IntStream.concat(IntStream.of(4326, 3857), own)
                                .distinct()
                                .mapToObj(CrsNames::url)
                                .toList())
                .end();
        xml.start("int:InterpolationMetadata")
                .leaves(
                        "int:InterpolationSupported",
                        Stream.of("near", "bilinear", "cubic", "cubicspline", "lanczos", "average", "mode")
                                .map(method -> OGC + "def/interpolation/OGC/1.0/" + method)
                                .toList())
                .end();
        xml.end().end();
    }

    private static void writeContents(XmlWriter xml, List<Summary> coverages) throws IOException {
        xml.start("wcs:Contents");
        for (Summary coverage : coverages) {
            xml.start("wcs:CoverageSummary");
            if (coverage.place().isPresent()) {
                CapabilitiesDocument.writeWgs84Box(
                        xml, coverage.place().get().inDegrees().bounds());
            }
            xml.leaf("wcs:CoverageId", coverage.id())
                    .leaf("wcs:CoverageSubtype", coverage.subtype())
                    .end();
        }
        xml.end();
    }
}
