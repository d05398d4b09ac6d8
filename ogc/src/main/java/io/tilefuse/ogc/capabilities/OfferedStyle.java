package io.tilefuse.ogc.capabilities;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.ogc.layer.Layer;
import io.tilefuse.ogc.layer.Layers;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.style.LegendGraphic;
import io.tilefuse.ogc.style.StoredStyles;
import io.tilefuse.ogc.style.Style;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A style as capabilities list it, with the media type of its legend if it has one. */
record OfferedStyle(String name, String title, Optional<String> legendType) {
    private static final String PNG = "image/png";

    /** The default, then the other stored ones, then each band of several. */
    static List<OfferedStyle> allOf(Layer layer, List<Style> stored) {
        Map<String, OfferedStyle> all = new LinkedHashMap<>();
        OfferedStyle usual = StoredStyles.usual(stored)
                .map(OfferedStyle::of)
                .orElseGet(() -> layer.isPicture()
                        ? new OfferedStyle(Layers.DEFAULT_STYLE, Layers.DEFAULT_STYLE, Optional.empty())
                        : ofBand(Layers.DEFAULT_STYLE, layer, 0));
        all.put(usual.name(), usual);
        stored.forEach(style -> all.putIfAbsent(style.id(), of(style)));
        List<String> fields = layer.fields();
        for (int band = 0; fields.size() > 1 && band < fields.size(); band++) {
            all.putIfAbsent(fields.get(band), ofBand(fields.get(band), layer, band));
        }
        return List.copyOf(all.values());
    }

    private static OfferedStyle of(Style style) {
        return new OfferedStyle(
                style.id(),
                style.description().isEmpty() ? style.id() : style.description(),
                Optional.of(style.legend().isEmpty() ? PNG : new LegendGraphic(style.legend()).mediaType()));
    }

    private static OfferedStyle ofBand(String name, Layer layer, int band) {
        return new OfferedStyle(name, layer.caption(band).isEmpty() ? name : layer.caption(band), Optional.of(PNG));
    }

    String legendUrl(OwsRequest request, Layer layer) {
        return request.address() + "?service=WMS&version=1.3.0&request=GetLegendGraphic&format="
                + legendType.orElseThrow() + "&layer=" + URLEncoder.encode(layer.name(), UTF_8) + "&style="
                + URLEncoder.encode(name, UTF_8);
    }
}
