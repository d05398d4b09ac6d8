package io.tilefuse.views;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.ColourRamp;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.formats.picture.Palette;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Interval;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.Pyramid;
import io.tilefuse.views.maps.WebMercator;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a viewer must know of an array before it asks for cells.
 *
 * @param version of the data, by which later requests can insist on the same. Empty if they have none
 * @param bands the fields' names, if the cells are structs
 * @param titles for each band, what it is called in full, or empty
 * @param units one for each band
 * @param picture absent if the array cannot be drawn
 */
record ViewOutline(
        String version,
        String cellType,
        List<String> bands,
        List<String> titles,
        List<String> units,
        List<AxisOutline> axes,
        String crs,
        @Nullable Picture picture) {
    private static final int MOST_COORDINATES = 100_000;

    /** An axis, whose coordinates are spelled out unless it has none or too many. */
    record AxisOutline(String name, long lo, long size, String unit, boolean hasDates, List<String> coordinates) {}

    /**
     * How map tiles show the array, and what they do by default.
     *
     * @param grid the one that suits the array's shape
     * @param palette the array's own colours for the values from 0 to 255, or empty
     */
    record Picture(
            int x,
            int y,
            boolean flipsX,
            boolean flipsY,
            String grid,
            int deepestLevel,
            boolean onGlobe,
            ColourRange range,
            String colormap,
            Map<String, String> colormaps,
            List<String> diverging,
            String palette) {}

    static ViewOutline of(ArrayView view, String version, ViewOptions options, ColourRanges ranges) {
        ArrayOutline array = view.outline();
        Metadata meaning = array.metadata();
        List<Long> slice = options.numbers("slice", Long::valueOf);
        boolean fits = options.get("fit").filter("on"::equals).isPresent();
        return new ViewOutline(
                version,
                array.cellType().toString(),
                bandNames(array.cellType()),
                meaning.bands().stream()
                        .map(band -> band.text("long_name").isEmpty() ? band.name() : band.text("long_name"))
                        .toList(),
                meaning.bands().stream()
                        .map(band -> band.attributes().get("units") instanceof Attribute.Texts unit
                                ? String.join(" ", unit.values())
                                : "")
                        .toList(),
                IntStream.range(0, meaning.axes().size())
                        .mapToObj(
                                n -> axis(meaning.axes().get(n), array.domain().interval(n)))
                        .toList(),
                meaning.crs().map(ReferenceSystems::describe).orElse(""),
                Plane.of(array)
                        .filter(plane -> Painter.canPaint(array.cellType()))
                        .map(plane -> slice.isEmpty() ? plane : plane.sliced(slice))
                        .map(plane -> picture(plane, fits ? ranges.fitted(view, plane) : ranges.of(view, plane)))
                        .orElse(null));
    }

    static List<String> bandNames(CellType type) {
        return type instanceof StructType struct
                ? struct.fields().stream().map(StructType.Field::name).toList()
                : List.of();
    }

    private static AxisOutline axis(Axis axis, Interval indices) {
        List<String> coordinates = axis.withoutMesh()
                .coordinates()
                .filter(all -> all.size() <= MOST_COORDINATES)
                .map(all -> LongStream.range(0, all.size()).mapToObj(all::spell).toList())
                .orElse(List.of());
        return new AxisOutline(
                axis.name(),
                indices.lo(),
                indices.extent(),
                axis.unit(),
                axis.times().isPresent(),
                coordinates);
    }

    private static Picture picture(Plane plane, ColourRange range) {
        Pyramid grid = Pyramid.suiting(plane);
        return new Picture(
                plane.orientation().x(),
                plane.orientation().y(),
                plane.orientation().flipsX(),
                plane.orientation().flipsY(),
                grid.isStretched() ? "stretched" : "array",
                grid.deepestLevel(),
                WebMercator.systemOf(plane).isPresent(),
                range,
                ColourRamp.usualFor(plane.array().cellType()),
                ColourRamp.NAMED,
                ColourRamp.DIVERGING,
                palette(plane.array()));
    }

    private static String palette(ArrayOutline array) {
        return Palette.of(array.cellType(), array.metadata().bands().get(0)).stream()
                .filter(own -> array.cellType() == Atom.CHAR)
                .flatMap(own -> own.asRamp().stops().stream())
                .map(colour -> HexFormat.of().toHexDigits(colour))
                .collect(Collectors.joining(","));
    }
}
