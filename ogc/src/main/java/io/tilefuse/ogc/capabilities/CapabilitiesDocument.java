package io.tilefuse.ogc.capabilities;

import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.ows.Service;
import io.tilefuse.ogc.ows.XmlWriter;
import io.tilefuse.views.ViewDocument;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** What the capabilities of the services share, most of it from OWS Common. */
record CapabilitiesDocument(Service service, OwsRequest request) {
    static final String TITLE = "Tilefuse";
    static final String XLINK = "http://www.w3.org/1999/xlink";

    private static final List<String> COMMON_SECTIONS =
            List.of("All", "ServiceIdentification", "ServiceProvider", "OperationsMetadata", "Contents");

    interface Body {
        void write(XmlWriter xml) throws IOException;
    }

    /** The document is its own version: it rests on every collection, and on the address. */
    static void send(OwsReply reply, String mediaType, Body body) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (XmlWriter xml = new XmlWriter(bytes)) {
            body.write(xml);
        }
        reply.document(
                new ViewDocument(UUID.nameUUIDFromBytes(bytes.toByteArray()).toString(), mediaType, bytes::writeTo));
    }

    /** Two coordinates in the order of their system. */
    static List<String> corner(Crs crs, double x, double y) {
        return CrsNames.axisOrder(crs).stream()
                .map(role -> CoverageAxis.spellNumber(role == Axis.Role.X ? x : y))
                .toList();
    }

    /** The first of {@code acceptVersions} that the service has. Clients that send {@code version} get that if they can. */
    String version() {
        List<String> accepted = request.parameters().list("acceptVersions");
        return (accepted.isEmpty() ? request.parameters().list("version") : accepted)
                .stream()
                        .filter(service.versions()::contains)
                        .findFirst()
                        .or(() -> service.versions().stream()
                                .limit(accepted.isEmpty() ? 1 : 0)
                                .findFirst())
                        .orElseThrow(() -> OwsException.of(
                                "VersionNegotiationFailed",
                                "%s has the versions %s",
                                service,
                                String.join(", ", service.versions())));
    }

    void allowSections(String... own) {
        List<String> known =
                Stream.concat(COMMON_SECTIONS.stream(), Stream.of(own)).toList();
        for (String section : request.parameters().list("sections")) {
            if (known.stream().noneMatch(section::equalsIgnoreCase)) {
                throw OwsException.invalidValue("sections", "may list %s", String.join(", ", known));
            }
        }
    }

    boolean wants(String section) {
        List<String> asked = request.parameters().list("sections");
        return asked.isEmpty()
                || asked.stream().anyMatch(name -> name.equalsIgnoreCase(section) || name.equalsIgnoreCase("All"));
    }

    void writeHead(XmlWriter xml, List<String> versions, List<String> profiles, List<String> operations)
            throws IOException {
        if (wants("ServiceIdentification")) {
            xml.start("ows:ServiceIdentification").leaf("ows:Title", TITLE).leaf("ows:ServiceType", "OGC " + service);
            xml.leaves("ows:ServiceTypeVersion", versions)
                    .leaves("ows:Profile", profiles)
                    .end();
        }
        if (wants("ServiceProvider")) {
            xml.start("ows:ServiceProvider")
                    .leaf("ows:ProviderName", TITLE)
                    .empty("ows:ProviderSite", "xlink:href", request.root() + "/")
                    .empty("ows:ServiceContact")
                    .end();
        }
        if (wants("OperationsMetadata")) {
            xml.start("ows:OperationsMetadata");
            for (String operation : operations) {
                xml.start("ows:Operation", "name", operation).start("ows:DCP").start("ows:HTTP");
                writeMethod(xml, "Get", request.address() + "?", List.of("KVP"));
                writeMethod(xml, "Post", request.address(), List.of("XML", "KVP"));
                xml.end().end().end();
            }
            xml.end();
        }
    }

    private static void writeMethod(XmlWriter xml, String method, String url, List<String> encodings)
            throws IOException {
        xml.start("ows:" + method, "xlink:href", url)
                .start("ows:Constraint", "name", method + "Encoding")
                .start("ows:AllowedValues")
                .leaves("ows:Value", encodings)
                .end()
                .end()
                .end();
    }

    static void writeWgs84Box(XmlWriter xml, MapBounds box) throws IOException {
        xml.start("ows:WGS84BoundingBox")
                .leaf(
                        "ows:LowerCorner",
                        CoverageAxis.spellNumber(box.west()) + " " + CoverageAxis.spellNumber(box.south()))
                .leaf(
                        "ows:UpperCorner",
                        CoverageAxis.spellNumber(box.east()) + " " + CoverageAxis.spellNumber(box.north()))
                .end();
    }
}
