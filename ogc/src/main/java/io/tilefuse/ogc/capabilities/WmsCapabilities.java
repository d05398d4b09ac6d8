package io.tilefuse.ogc.capabilities;

import static io.tilefuse.ogc.coverage.CoverageAxis.spellNumber;

import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.engine.Database;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.capabilities.Holdings.PlacedLayer;
import io.tilefuse.ogc.layer.FeatureInfo;
import io.tilefuse.ogc.layer.Layer;
import io.tilefuse.ogc.layer.LayerDimension;
import io.tilefuse.ogc.ows.OwsOperation;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.ows.XmlWriter;
import io.tilefuse.ogc.style.StoredStyles;
import io.tilefuse.ogc.wms.MapWindow;
import io.tilefuse.ogc.wms.WmsOperations;
import io.tilefuse.views.maps.MapExtent;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code GetCapabilities} of WMS, which is always that of version 1.3.0. */
public record WmsCapabilities(Database database, StoredStyles styles) implements OwsOperation {
    /** Any EPSG code is taken, but a client asks only for those that are listed. The last two are the poles'. */
    private static final List<String> SYSTEMS =
            List.of("EPSG:4326", MapWindow.CRS_84, "EPSG:3857", "EPSG:3413", "EPSG:3031");

    @Override
    public void answer(OwsRequest request, OwsReply reply) throws IOException {
        List<PlacedLayer> layers = new Holdings(database, request).list(PlacedLayer::of);
        CapabilitiesDocument.send(reply, "text/xml; charset=utf-8", xml -> {
            xml.start("WMS_Capabilities", "version", "1.3.0", "xmlns", "http://www.opengis.net/wms")
                    .namespace("xlink", CapabilitiesDocument.XLINK);
            xml.start("Service").leaf("Name", "WMS").leaf("Title", CapabilitiesDocument.TITLE);
            writeLink(xml, request.address());
            xml.leaf("LayerLimit", WmsOperations.MOST_LAYERS)
                    .leaf("MaxWidth", MapWindow.MOST_PIXELS)
                    .leaf("MaxHeight", MapWindow.MOST_PIXELS)
                    .end();
            xml.start("Capability").start("Request");
            writeOperation(xml, "GetCapabilities", List.of("text/xml"), request);
            writeOperation(xml, "GetMap", List.of("image/png", "image/jpeg"), request);
            writeOperation(xml, "GetFeatureInfo", FeatureInfo.FORMATS, request);
            xml.end().start("Exception").leaf("Format", "XML").end();
            xml.start("Layer").leaf("Title", CapabilitiesDocument.TITLE).leaves("CRS", SYSTEMS);
            for (PlacedLayer placed : layers) {
                writeLayer(xml, placed, request);
            }
        });
    }

    private static void writeOperation(XmlWriter xml, String name, List<String> formats, OwsRequest request)
            throws IOException {
        xml.start(name).leaves("Format", formats).start("DCPType").start("HTTP").start("Get");
        writeLink(xml, request.address() + "?");
        xml.end().end().end().end();
    }

    private static void writeLink(XmlWriter xml, String url) throws IOException {
        xml.empty("OnlineResource", "xlink:type", "simple", "xlink:href", url);
    }

    private void writeLayer(XmlWriter xml, PlacedLayer placed, OwsRequest request) throws IOException {
        Layer layer = placed.layer();
        xml.start("Layer", "queryable", 1).leaf("Name", layer.name()).leaf("Title", layer.name());
        if (!layer.summary().isEmpty()) {
            xml.leaf("Abstract", layer.summary());
        }
        writePlace(xml, layer, placed.inDegrees().bounds());
        for (LayerDimension dimension : layer.dimensions()) {
            xml.start("Dimension", "name", dimension.name(), "units", dimension.unit())
                    .attribute("default", dimension.spell(dimension.last()))
                    .attribute("multipleValues", 1)
                    .text(String.join(",", dimension.values()))
                    .end();
        }
        for (OfferedStyle style : OfferedStyle.allOf(layer, styles.of(layer.name()))) {
            xml.start("Style").leaf("Name", style.name()).leaf("Title", style.title());
            if (style.legendType().isPresent()) {
                xml.start("LegendURL").leaf("Format", style.legendType().get());
                writeLink(xml, style.legendUrl(request, layer));
                xml.end();
            }
            xml.end();
        }
        xml.end();
    }

    /** The layer's own system comes first, since clients take the first. */
    private static void writePlace(XmlWriter xml, Layer layer, MapBounds degrees) throws IOException {
        Optional<Crs> own = layer.codedCrs().filter(crs -> !ReferenceSystems.same(crs, ReferenceSystems.WGS84));
        xml.leaves("CRS", own.map(ReferenceSystems::describe).stream().toList())
                .start("EX_GeographicBoundingBox")
                .leaf("westBoundLongitude", spellNumber(degrees.west()))
                .leaf("eastBoundLongitude", spellNumber(degrees.east()))
                .leaf("southBoundLatitude", spellNumber(degrees.south()))
                .leaf("northBoundLatitude", spellNumber(degrees.north()))
                .end();
        if (own.isPresent()) {
            writeBox(xml, own.get(), MapExtent.of(layer.globe(), own.get()).bounds());
        }
        writeBox(xml, ReferenceSystems.WGS84, degrees);
    }

    private static void writeBox(XmlWriter xml, Crs crs, MapBounds box) throws IOException {
        List<String> lower = CapabilitiesDocument.corner(crs, box.west(), box.south());
        List<String> upper = CapabilitiesDocument.corner(crs, box.east(), box.north());
        xml.start("BoundingBox", "CRS", ReferenceSystems.describe(crs))
                .attribute("minx", lower.get(0))
                .attribute("miny", lower.get(1))
                .attribute("maxx", upper.get(0))
                .attribute("maxy", upper.get(1))
                .end();
    }
}
