package io.tilefuse.views;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.ColourRamp;
import io.tilefuse.formats.picture.ColourRange;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.space.Interval;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.Pyramid;
import io.tilefuse.views.maps.WebMercator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What a viewer must know of an array before it asks for cells.
 *
 * @param bands the fields' names, if the cells are structs
 * @param units one for each band
 * @param picture absent if the array cannot be drawn
 */
record ViewOutline(
        String cellType,
        List<String> bands,
        List<String> units,
        List<AxisOutline> axes,
        String crs,
        @Nullable Picture picture) {
    private static final int MOST_COORDINATES = 100_000;

    /** An axis, whose coordinates are spelled out unless it has none or too many. */
    record AxisOutline(String name, long lo, long size, String unit, List<String> coordinates) {}

    /** How map tiles show the array, and what they do by default. */
    record Picture(
            int x,
            int y,
            boolean flipsX,
            boolean flipsY,
            int deepestLevel,
            boolean onGlobe,
            ColourRange range,
            String colormap,
            Map<String, String> colormaps) {}

    static ViewOutline of(ArrayView view, ViewOptions options, ColourRanges ranges) {
        ArrayOutline array = view.outline();
        Metadata meaning = array.metadata();
        List<Long> slice = options.numbers("slice", Long::valueOf);
        return new ViewOutline(
                array.cellType().toString(),
                bandNames(array.cellType()),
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
                        .map(plane -> picture(view, slice.isEmpty() ? plane : plane.sliced(slice), ranges))
                        .orElse(null));
    }

    static List<String> bandNames(CellType type) {
        return type instanceof StructType struct
                ? struct.fields().stream().map(StructType.Field::name).toList()
                : List.of();
    }

    private static AxisOutline axis(Axis axis, Interval indices) {
        List<String> coordinates = axis.coordinates()
                .filter(all -> all.size() <= MOST_COORDINATES)
                .map(all -> LongStream.range(0, all.size()).mapToObj(all::spell).toList())
                .orElse(List.of());
        return new AxisOutline(axis.name(), indices.lo(), indices.extent(), axis.unit(), coordinates);
    }

    private static Picture picture(ArrayView view, Plane plane, ColourRanges ranges) {
        return new Picture(
                plane.orientation().x(),
                plane.orientation().y(),
                plane.orientation().flipsX(),
                plane.orientation().flipsY(),
                new Pyramid(plane).deepestLevel(),
                WebMercator.systemOf(plane).isPresent(),
                ranges.of(view, plane),
                ColourRamp.usualFor(view.outline().cellType()),
                ColourRamp.NAMED);
    }
}
