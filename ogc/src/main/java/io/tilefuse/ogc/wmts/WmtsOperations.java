package io.tilefuse.ogc.wmts;

import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.ogc.layer.FeatureInfo;
import io.tilefuse.ogc.layer.Layer;
import io.tilefuse.ogc.layer.LayerMaps;
import io.tilefuse.ogc.layer.Layers;
import io.tilefuse.ogc.layer.StyledLayer;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.views.drawing.MapFormat;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** {@code GetTile} and {@code GetFeatureInfo}. */
public record WmtsOperations(Layers layers, LayerMaps maps) {
    /** A JPEG's, as in a transparent map of WMS. */
    private static final int BLACK = 0x000000ff;

    public void tile(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        // Unlike WMS, this standard lets neither be left out.
        parameters.required("service");
        parameters.required("version");
        MapFormat format = LayerMaps.format(parameters);
        String name = parameters.required("layer");
        try (StyledLayer styled = layers.open(request, name, parameters.required("style"))) {
            // The capabilities gave the layer's tiles, and an expression may have trimmed it.
            Layer plain = styled.layer();
            if (styled.style().hasExpression()) {
                try (StyledLayer cells = layers.openCells(request, name)) {
                    plain = cells.layer();
                }
            }
            reply.document(maps.map(List.of(styled), parameters, sheet(plain, parameters, format)));
        }
    }

    public void featureInfo(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        try (StyledLayer cells = layers.openCells(request, parameters.required("layer"))) {
            reply.document(new FeatureInfo(parameters, sheet(cells.layer(), parameters, MapFormat.PNG), "i", "j")
                    .of(List.of(cells), "infoFormat"));
        }
    }

    private static LayerMaps.Sheet sheet(Layer layer, OwsParameters parameters, MapFormat format) {
        String setName = parameters.required("tileMatrixSet");
        TileMatrixSet set = (setName.equals(WebMercatorQuad.NAME)
                        ? Optional.<TileMatrixSet>of(new WebMercatorQuad())
                        : LayerMatrices.named(setName, layer))
                .orElseThrow(() -> OwsException.invalidValue(
                        "tileMatrixSet",
                        "must be %s, %s:EPSG:4326, or another that the capabilities give this layer",
                        WebMercatorQuad.NAME,
                        layer.name()));
        TileMatrix matrix = set.matrix(parameters.required("tileMatrix"))
                .orElseThrow(() -> OwsException.invalidValue(
                        "tileMatrix",
                        "must be one of %s",
                        String.join(
                                ", ",
                                set.matrices().stream().map(TileMatrix::name).toList())));
        MapGrid pixels = set.pixels(
                matrix,
                parameters.whole("tileCol", 0, matrix.columns() - 1, "TileOutOfRange"),
                parameters.whole("tileRow", 0, matrix.rows() - 1, "TileOutOfRange"));
        return new LayerMaps.Sheet(pixels, set.frame(), format == MapFormat.JPEG ? BLACK : 0, format);
    }
}
