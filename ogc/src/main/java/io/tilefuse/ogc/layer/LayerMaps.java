package io.tilefuse.ogc.layer;

import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.Resampling;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.ogc.style.ColourTables;
import io.tilefuse.views.Shadings;
import io.tilefuse.views.ViewDocument;
import io.tilefuse.views.drawing.MapFormat;
import io.tilefuse.views.drawing.MapLayer;
import io.tilefuse.views.drawing.Overlay;
import io.tilefuse.views.drawing.Shading;
import io.tilefuse.views.maps.Plane;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws open layers as a request's dimensions and colours say. Thread-safe. */
public final class LayerMaps {
    /** Pixels times slices. */
    private static final double MOST_WORK = 1e10;

    private final Shadings shadings = new Shadings();

    /**
     * What is drawn on.
     *
     * @param frame beyond which nothing is drawn
     * @param background as 0xRRGGBBAA
     */
    public record Sheet(MapGrid pixels, Optional<MapBounds> frame, int background, MapFormat format) {}

    /** Clients add parameters such as {@code mode=8bit}, which change nothing here. */
    public static MapFormat format(OwsParameters parameters) {
        String type = parameters.required("format").split(";", -1)[0].strip();
        return Stream.of(MapFormat.values())
                .filter(format -> format.mediaType().equalsIgnoreCase(type))
                .findFirst()
                .orElseThrow(() -> OwsException.of("InvalidFormat", "the format must be image/png or image/jpeg")
                        .in("format"));
    }

    /** The first layer is the lowest. */
    public ViewDocument map(List<StyledLayer> layers, OwsParameters parameters, Sheet sheet) {
        requireKnownDimensions(layers, parameters);
        Resampling method = method(parameters);
        List<List<Plane>> slices = layers.stream()
                .map(each -> new Slices(each.layer(), parameters).chosen())
                .toList();
        long count = slices.stream().mapToLong(List::size).sum();
        if ((double) count
                        * (double)
                                (sheet.pixels().x().size() * sheet.pixels().y().size())
                > MOST_WORK) {
            throw OwsException.invalidRequest(
                    "%,d slices are too many for a map of this size: its pixels times its slices may be %,.0f",
                    count, MOST_WORK);
        }
        return new ViewDocument(
                layers.stream().map(StyledLayer::version).collect(Collectors.joining()),
                sheet.format().mediaType(),
                out -> {
                    List<MapLayer> drawn = IntStream.range(0, layers.size())
                            .mapToObj(n -> drawn(layers.get(n), slices.get(n), method, parameters))
                            .toList();
                    sheet.format().write(new Overlay(drawn, sheet.pixels(), sheet.frame(), sheet.background()), out);
                });
    }

    /** A method may be the end of a URL. */
    private static Resampling method(OwsParameters parameters) {
        String name = parameters.get("interpolation").orElse("near");
        return Resampling.named(name.substring(name.lastIndexOf('/') + 1).replace("-neighbor", ""))
                .orElseThrow(() -> OwsException.invalidValue(
                        "interpolation", "must be near, bilinear, cubic, average, or another method of regrid"));
    }

    private MapLayer drawn(StyledLayer styled, List<Plane> slices, Resampling method, OwsParameters parameters) {
        return new MapLayer(styled.view(), styled.layer().globe(), slices, method, shading(styled, slices, parameters));
    }

    /** The request's {@code colormap} and {@code range} count before the style's table. */
    public Shading shading(StyledLayer styled, List<Plane> slices, OwsParameters parameters) {
        return ColourTables.of(styled.style())
                .filter(table -> parameters.get("colormap").isEmpty()
                        && parameters.get("range").isEmpty())
                .map(Shading::ofTable)
                .orElseGet(() -> shadings.of(
                        styled.view(),
                        parameters::get,
                        new Slices(styled.layer(), parameters).forColours(slices.get(slices.size() - 1)),
                        styled::rangeFor));
    }

    /** A misspelt dimension would silently give the last step. An expression may have used one up. */
    public static void requireKnownDimensions(List<StyledLayer> layers, OwsParameters parameters) {
        List<String> known = layers.stream()
                .flatMap(each -> each.layer().dimensions().stream())
                .flatMap(dimension -> dimension.parameters().stream())
                .distinct()
                .toList();
        for (String name : parameters.names()) {
            if (name.toLowerCase(Locale.ROOT).startsWith(LayerDimension.PREFIX)
                    && known.stream().noneMatch(name::equalsIgnoreCase)
                    && layers.stream().noneMatch(each -> each.style().hasExpression())) {
                throw OwsException.of(
                                "InvalidDimensionValue",
                                "no layer of this request has the dimension %.100s. %s",
                                name,
                                known.isEmpty() ? "Leave it out." : "There are " + String.join(", ", known) + ".")
                        .in(name);
            }
        }
    }
}
