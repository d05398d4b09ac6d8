package io.tilefuse.views;

import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.png.Pixels;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.views.maps.Painter;
import io.tilefuse.views.maps.Palette;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.Pyramid;
import io.tilefuse.views.maps.Range;
import io.tilefuse.views.maps.TileGrid;
import io.tilefuse.views.maps.WebMercator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The map that a request's options make of a view. */
final class MapTiles {
    private final ArrayView view;
    private final Ranges ranges;
    private final Plane plane;
    private final TileGrid grid;
    private final Palette palette;
    private final Optional<Range> range;

    MapTiles(ArrayView view, Parameters options, Ranges ranges) {
        this.view = view;
        this.ranges = ranges;
        this.plane = plane(view).sliced(options.numbers("slice", Long::valueOf));
        this.grid = switch (options.get("grid").orElse("array").toLowerCase(Locale.ROOT)) {
            case "array" -> new Pyramid(plane);
            case "webmercator" -> new WebMercator(plane);
            default -> throw ErrorCode.BAD_OPERAND.error("the parameter grid must be array or webmercator");
        };
        this.palette = Palette.parse(options.get("colormap").orElse(usualColours(view)));
        this.range = range(options.numbers("range", Double::valueOf));
    }

    /** Empty if the grid has no such tile. */
    Optional<Document.Content> tile(TilePlace place) {
        if (!grid.has(place.level(), place.column(), place.row())) {
            return Optional.empty();
        }
        return Optional.of(out -> {
            int[] pixels = grid.footprint(place.level(), place.column(), place.row())
                    .map(cells -> new Painter(palette, range.orElseGet(() -> ranges.of(view, plane)))
                            .paint(view.sample(cells.sampling()), cells.outside()))
                    .orElseGet(() -> new int[TileGrid.SIDE * TileGrid.SIDE]);
            Pixels.write(pixels, TileGrid.SIDE, out);
        });
    }

    static String usualColours(ArrayView view) {
        return Range.natural(view.outline().cellType()).isPresent() ? "grey" : "viridis";
    }

    private static Plane plane(ArrayView view) {
        if (view.encoding().isPresent()) {
            throw ErrorCode.BAD_OPERAND
                    .error("a map is drawn from cells, not from a file")
                    .advise("Leave out the query's encode.");
        }
        ArrayOutline array = view.outline();
        if (!Painter.canPaint(array.cellType())) {
            throw ErrorCode.BAD_OPERAND
                    .error("a map shows 1 to 4 bands of real numbers, but the cells are %s", array.cellType())
                    .advise("Select bands, as in {a.0, a.1, a.2}, or a part, as in a.re.");
        }
        return Plane.of(array)
                .orElseThrow(() -> ErrorCode.BAD_OPERAND.error("a map has two axes, and this array has one"));
    }

    private static Optional<Range> range(List<Double> ends) {
        if (ends.isEmpty()) {
            return Optional.empty();
        }
        if (ends.size() != 2 || !Double.isFinite(ends.get(1) - ends.get(0)) || ends.get(1) - ends.get(0) == 0) {
            throw ErrorCode.BAD_OPERAND.error("the parameter range must be two different numbers, as in -10,35.5");
        }
        return Optional.of(new Range(ends.get(0), ends.get(1)));
    }
}
