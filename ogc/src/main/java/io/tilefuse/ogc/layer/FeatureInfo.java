package io.tilefuse.ogc.layer;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.formats.text.ScalarText;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.views.ViewDocument;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.TileGrid;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The cells under one pixel of a map, as a feature for each layer and slice. */
public final class FeatureInfo {
    public static final List<String> FORMATS = List.of("application/json", "text/plain");

    private final OwsParameters parameters;
    private final Optional<MapGrid> pixel;

    /** The pixel counts from the top left. */
    public FeatureInfo(OwsParameters parameters, LayerMaps.Sheet sheet, String column, String row) {
        MapGrid map = sheet.pixels();
        Numbers x = one(map.x(), parameters, column);
        Numbers y = one(map.y(), parameters, row);
        this.parameters = parameters;
        this.pixel =
                sheet.frame().map(frame -> frame.contains(x.get(0), y.get(0))).orElse(true)
                        ? Optional.of(MapGrid.of(x, y, map.system()))
                        : Optional.empty();
    }

    private static Numbers one(Numbers pixels, OwsParameters parameters, String name) {
        return (Numbers) pixels.stride(parameters.whole(name, 0, pixels.size() - 1, "InvalidPoint"), 1, 1);
    }

    /** The layers are {@linkplain Layers#openCells as they are stored}. */
    public ViewDocument of(List<StyledLayer> layers, String formatParameter) {
        String format = parameters.get(formatParameter).orElse(FORMATS.get(0));
        if (!FORMATS.contains(format)) {
            throw OwsException.of("InvalidFormat", "%s must be %s", formatParameter, String.join(" or ", FORMATS))
                    .in(formatParameter);
        }
        LayerMaps.requireKnownDimensions(layers, parameters);
        boolean json = format.equals(FORMATS.get(0));
        return new ViewDocument(
                layers.stream().map(StyledLayer::version).collect(Collectors.joining()),
                json ? format : format + "; charset=utf-8",
                out -> {
                    ObjectNode collection =
                            JsonNodeFactory.instance.objectNode().put("type", "FeatureCollection");
                    ArrayNode features = collection.putArray("features");
                    layers.forEach(layer -> add(layer, features));
                    out.write((json ? collection.toString() : plain(features)).getBytes(UTF_8));
                });
    }

    private void add(StyledLayer open, ArrayNode features) {
        Layer layer = open.layer();
        List<Plane> slices = new Slices(layer, parameters).chosen();
        Optional<TileGrid.Footprint> under = pixel.flatMap(one -> layer.globe().under(one, false));
        if (under.isEmpty()) {
            return;
        }
        Tile cells = open.view().sample(series(under.get().sampling(), slices));
        for (int n = 0; n < slices.size(); n++) {
            ObjectNode feature = features.addObject().put("type", "Feature").put("id", layer.name());
            ObjectNode properties = feature.putNull("geometry").putObject("properties");
            for (int axis = 0; axis < layer.dimensions().size(); axis++) {
                LayerDimension dimension = layer.dimensions().get(axis);
                properties.put(
                        dimension.name(), dimension.spell(slices.get(n).slice().get(axis)));
            }
            for (int band = 0; band < cells.channels().size(); band++) {
                properties.putRawValue(bandName(layer, band), new RawValue(value(cells.channel(band), n)));
            }
        }
    }

    /** The one cell in each slice, as one sample. */
    private static Sampling series(Sampling cell, List<Plane> slices) {
        List<Sampling> each = slices.stream().map(slice -> slice.resliced(cell)).toList();
        return new Sampling(
                Domain.ofExtents(slices.size()),
                IntStream.range(0, cell.offsets().size())
                        .<Sampling.Offsets>mapToObj(axis -> new Sampling.Table(
                                each.stream()
                                        .mapToLong(one -> first(one.offsets().get(axis)))
                                        .toArray(),
                                1))
                        .toList());
    }

    private static long first(Sampling.Offsets offsets) {
        return offsets instanceof Sampling.Table table
                ? table.multiples()[0] * table.step()
                : ((Sampling.Stride) offsets).first();
    }

    private static String bandName(Layer layer, int band) {
        String name = layer.fields().isEmpty()
                ? layer.array().metadata().bands().get(0).name()
                : layer.fields().get(band);
        return name.isEmpty() ? "value" : name;
    }

    /** In JSON, which has no number that is not finite. */
    private static String value(Channel band, int n) {
        Atom type = band.type();
        if (!band.has(n) || !Double.isFinite(type.toDouble(band.get(n)))) {
            return "null";
        }
        if (type.isFloating()) {
            double number = type.toDouble(band.get(n));
            return type == Atom.FLOAT ? Float.toString((float) number) : Double.toString(number);
        }
        return type == Atom.BOOL
                ? Boolean.toString(band.get(n) != 0)
                : ScalarText.of(type, new Tile(Domain.POINT, List.of(Channel.filled(type, 1, band.get(n)))));
    }

    private static String plain(ArrayNode features) {
        StringBuilder text = new StringBuilder();
        features.forEach(feature -> {
            text.append(feature.get("id").asText()).append('\n');
            feature.get("properties")
                    .properties()
                    .forEach(property -> text.append("  ")
                            .append(property.getKey())
                            .append(" = ")
                            .append(
                                    property.getValue().isTextual()
                                            ? property.getValue().asText()
                                            : property.getValue())
                            .append('\n'));
        });
        return text.toString();
    }
}
