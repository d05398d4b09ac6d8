package io.tilefuse.ogc.capabilities;

import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.engine.Database;
import io.tilefuse.geometry.crs.CrsDefinition;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.capabilities.Holdings.PlacedLayer;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.layer.FeatureInfo;
import io.tilefuse.ogc.layer.Layer;
import io.tilefuse.ogc.layer.LayerDimension;
import io.tilefuse.ogc.ows.OwsOperation;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.ows.Service;
import io.tilefuse.ogc.ows.XmlWriter;
import io.tilefuse.ogc.style.StoredStyles;
import io.tilefuse.ogc.wmts.LayerMatrices;
import io.tilefuse.ogc.wmts.TileMatrix;
import io.tilefuse.ogc.wmts.TileMatrixSet;
import io.tilefuse.ogc.wmts.WebMercatorQuad;
import java.io.IOException;
import java.util.List;

/** {@code GetCapabilities} of WMTS. */
public record WmtsCapabilities(Database database, StoredStyles styles) implements OwsOperation {
    /** The metres of the pixel by which the standard turns a resolution into a scale. */
    private static final double SCREEN_PIXEL = 0.00028;

    private record TiledLayer(PlacedLayer placed, List<LayerMatrices> sets) {}

    @Override
    public void answer(OwsRequest request, OwsReply reply) throws IOException {
        CapabilitiesDocument document = new CapabilitiesDocument(Service.WMTS, request);
        document.allowSections("Themes");
        String version = document.version();
        List<TiledLayer> layers = document.wants("Contents")
                ? new Holdings(database, request)
                        .list((name, array) -> PlacedLayer.of(name, array)
                                .map(placed -> new TiledLayer(
                                        placed, LayerMatrices.offered(placed.layer(), placed.inDegrees()))))
                : List.of();
        CapabilitiesDocument.send(reply, XmlWriter.MEDIA_TYPE, xml -> {
            xml.start("Capabilities", "version", version, "xmlns", "http://www.opengis.net/wmts/1.0")
                    .namespace("ows", "http://www.opengis.net/ows/1.1")
                    .namespace("xlink", CapabilitiesDocument.XLINK);
            document.writeHead(
                    xml, List.of(version), List.of(), List.of("GetCapabilities", "GetTile", "GetFeatureInfo"));
            if (document.wants("Contents")) {
                xml.start("Contents");
                for (TiledLayer layer : layers) {
                    writeLayer(xml, layer, request);
                }
                writeSet(xml, new WebMercatorQuad());
                for (TileMatrixSet set :
                        layers.stream().flatMap(layer -> layer.sets().stream()).toList()) {
                    writeSet(xml, set);
                }
            }
        });
    }

    private void writeLayer(XmlWriter xml, TiledLayer tiled, OwsRequest request) throws IOException {
        Layer layer = tiled.placed().layer();
        xml.start("Layer").leaf("ows:Title", layer.name());
        if (!layer.summary().isEmpty()) {
            xml.leaf("ows:Abstract", layer.summary());
        }
        CapabilitiesDocument.writeWgs84Box(xml, tiled.placed().inDegrees().bounds());
        xml.leaf("ows:Identifier", layer.name());
        for (LayerMatrices set : tiled.sets()) {
            MapBounds box = set.cells().bounds();
            xml.start("ows:BoundingBox", "crs", urn(set.crs()))
                    .leaf("ows:LowerCorner", corner(set.crs(), box.west(), box.south()))
                    .leaf("ows:UpperCorner", corner(set.crs(), box.east(), box.north()))
                    .end();
        }
        writeStyles(xml, layer, request);
        xml.leaves("Format", List.of("image/png", "image/jpeg")).leaves("InfoFormat", FeatureInfo.FORMATS);
        for (LayerDimension dimension : layer.dimensions()) {
            xml.start("Dimension").leaf("ows:Identifier", dimension.parameter());
            if (!dimension.unit().isEmpty()) {
                xml.leaf("ows:UOM", dimension.unit());
            }
            xml.leaf("Default", dimension.spell(dimension.last()))
                    .leaves("Value", dimension.values())
                    .end();
        }
        for (TileMatrixSet set : tiled.sets()) {
            xml.start("TileMatrixSetLink").leaf("TileMatrixSet", set.name()).end();
        }
        xml.start("TileMatrixSetLink")
                .leaf("TileMatrixSet", WebMercatorQuad.NAME)
                .end()
                .end();
    }

    private void writeStyles(XmlWriter xml, Layer layer, OwsRequest request) throws IOException {
        boolean first = true;
        for (OfferedStyle style : OfferedStyle.allOf(layer, styles.of(layer.name()))) {
            xml.start("Style", "isDefault", first)
                    .leaf("ows:Title", style.title())
                    .leaf("ows:Identifier", style.name());
            if (style.legendType().isPresent()) {
                xml.empty(
                        "LegendURL", "format", style.legendType().get(), "xlink:href", style.legendUrl(request, layer));
            }
            xml.end();
            first = false;
        }
    }

    private static void writeSet(XmlWriter xml, TileMatrixSet set) throws IOException {
        Crs crs = set.crs();
        CrsDefinition system = ReferenceSystems.definition(crs).orElseThrow();
        double metres = system.isAngular() ? WebMercatorQuad.REACH / (system.isInGrads() ? 200 : 180) : system.metres();
        xml.start("TileMatrixSet").leaf("ows:Identifier", set.name()).leaf("ows:SupportedCRS", urn(crs));
        if (set instanceof WebMercatorQuad) {
            xml.leaf("WellKnownScaleSet", "urn:ogc:def:wkss:OGC:1.0:GoogleMapsCompatible");
        }
        for (TileMatrix matrix : set.matrices()) {
            xml.start("TileMatrix")
                    .leaf("ows:Identifier", matrix.name())
                    .leaf("ScaleDenominator", CoverageAxis.spellNumber(matrix.pixel() * metres / SCREEN_PIXEL))
                    .leaf("TopLeftCorner", corner(crs, matrix.west(), matrix.north()))
                    .leaf("TileWidth", matrix.tileWidth())
                    .leaf("TileHeight", matrix.tileHeight())
                    .leaf("MatrixWidth", matrix.columns())
                    .leaf("MatrixHeight", matrix.rows())
                    .end();
        }
        xml.end();
    }

    private static String corner(Crs crs, double x, double y) {
        return String.join(" ", CapabilitiesDocument.corner(crs, x, y));
    }

    private static String urn(Crs crs) {
        return "urn:ogc:def:crs:EPSG::" + crs.epsg().orElseThrow();
    }
}
