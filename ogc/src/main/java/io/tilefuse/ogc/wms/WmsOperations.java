package io.tilefuse.ogc.wms;

import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.ogc.layer.FeatureInfo;
import io.tilefuse.ogc.layer.LayerMaps;
import io.tilefuse.ogc.layer.Layers;
import io.tilefuse.ogc.layer.Slices;
import io.tilefuse.ogc.layer.StyledLayer;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.ows.OwsReply;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.style.LegendGraphic;
import io.tilefuse.views.ViewDocument;
import io.tilefuse.views.drawing.Legend;
import io.tilefuse.views.drawing.MapFormat;
import io.tilefuse.views.maps.Plane;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** {@code GetMap}, {@code GetFeatureInfo} and {@code GetLegendGraphic}. As WMS asks, they ignore unknown parameters. */
public record WmsOperations(Layers layers, LayerMaps maps) {
    /** In one request. */
    public static final int MOST_LAYERS = 32;

    private static final int OPAQUE = 0xff;

    public void map(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        List<String> names = names(parameters, "layers");
        List<String> styles = styles(parameters, names.size());
        MapFormat format = LayerMaps.format(parameters);
        MapWindow window = MapWindow.of(parameters);
        LayerMaps.Sheet sheet =
                new LayerMaps.Sheet(window.pixels(), window.frame(), background(parameters, format), format);
        List<StyledLayer> open = new ArrayList<>();
        try {
            for (int n = 0; n < names.size(); n++) {
                open.add(layers.open(request, names.get(n), styles.get(n)));
            }
            reply.document(maps.map(open, parameters, sheet));
        } finally {
            open.forEach(StyledLayer::close);
        }
    }

    public void featureInfo(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        List<String> names = names(parameters, "query_layers");
        MapWindow window = MapWindow.of(parameters);
        boolean old = MapWindow.isOld(parameters);
        FeatureInfo info = new FeatureInfo(
                parameters,
                new LayerMaps.Sheet(window.pixels(), window.frame(), 0, MapFormat.PNG),
                old ? "x" : "i",
                old ? "y" : "j");
        List<StyledLayer> open = new ArrayList<>();
        try {
            names.forEach(name -> open.add(layers.openCells(request, name)));
            reply.document(info.of(open, "info_format"));
        } finally {
            open.forEach(StyledLayer::close);
        }
    }

    /** The picture that the style came with, or else a PNG of its colours. */
    public void legend(OwsRequest request, OwsReply reply) throws IOException {
        OwsParameters parameters = request.parameters();
        try (StyledLayer styled = layers.open(
                request, parameters.required("layer"), parameters.get("style").orElse(""))) {
            if (!styled.style().legend().isEmpty()) {
                LegendGraphic given = new LegendGraphic(styled.style().legend());
                reply.document(new ViewDocument(given.text(), given.mediaType(), out -> out.write(given.bytes())));
                return;
            }
            if (parameters.get("format").isPresent() && LayerMaps.format(parameters) != MapFormat.PNG) {
                throw OwsException.of("InvalidFormat", "this legend's format must be image/png")
                        .in("format");
            }
            List<Plane> slices = new Slices(styled.layer(), parameters).chosen();
            reply.document(new ViewDocument(styled.version(), MapFormat.PNG.mediaType(), out -> {
                // A link's range may be known from another's request, and only reading checks the right to its files.
                int axes = styled.layer().array().domain().dimension();
                styled.view()
                        .sample(new Sampling(Domain.ofExtents(1), Collections.nCopies(axes, Sampling.Stride.fixed(0))));
                new Legend(maps.shading(styled, slices, parameters)).writePng(out);
            }));
        }
    }

    private static List<String> names(OwsParameters parameters, String parameter) {
        parameters.required(parameter);
        List<String> names = parameters.list(parameter);
        if (names.isEmpty() || names.size() > MOST_LAYERS) {
            throw OwsException.invalidValue(parameter, "must name 1 to %d layers", MOST_LAYERS);
        }
        return names;
    }

    private static List<String> styles(OwsParameters parameters, int layers) {
        parameters.required("styles");
        List<String> styles = parameters.list("styles");
        if (styles.stream().allMatch(String::isEmpty)) {
            return Collections.nCopies(layers, "");
        }
        if (styles.size() != layers) {
            throw OwsException.invalidValue(
                    "styles", "must be empty, or have an item for each of the %d layers", layers);
        }
        return styles;
    }

    /** A JPEG cannot be transparent. It is black where it should be, which is what GDAL takes for nodata. */
    private static int background(OwsParameters parameters, MapFormat format) {
        Optional<String> colour = parameters.get("bgcolor");
        if (!colour.orElse("0x000000").matches("(0[xX]|#)\\p{XDigit}{6}")) {
            throw OwsException.invalidValue("bgcolor", "must be a colour such as 0xFF8000");
        }
        boolean transparent = parameters.flag("transparent").orElse(false);
        if (transparent && format == MapFormat.PNG) {
            return 0;
        }
        int rgb = colour.map(text -> HexFormat.fromHexDigits(text, text.length() - 6, text.length()))
                .orElse(transparent ? 0 : 0xffffff);
        return rgb << Byte.SIZE | OPAQUE;
    }
}
