package io.tilefuse.views;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.formats.png.ColouredPng;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.views.cut.CutMap;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.Pyramid;
import io.tilefuse.views.maps.TileGrid;
import io.tilefuse.views.maps.WebMercator;
import java.util.Locale;
import java.util.Optional;

/** The map that a request's options make of a view. */
final class MapTiles {
    private final ArrayView view;
    private final ColourRanges ranges;
    private final Plane plane;
    private final TileGrid grid;
    private final MapColours mapColours;

    MapTiles(ArrayView view, ViewOptions options, ColourRanges ranges) {
        this.view = view;
        this.ranges = ranges;
        this.plane = plane(view).sliced(options.numbers("slice", Long::valueOf));
        this.grid = switch (options.get("grid").orElse("array").toLowerCase(Locale.ROOT)) {
            case "array" -> new Pyramid(plane, false);
            case "stretched" -> new Pyramid(plane, true);
            case "webmercator" -> new WebMercator(plane);
            default -> throw ErrorCode.BAD_OPERAND.error("the parameter grid must be array, stretched or webmercator");
        };
        this.mapColours = MapColours.of(view.outline(), options);
    }

    /** Empty if the grid has no such tile. */
    Optional<ViewDocument.Content> tile(TilePlace place) {
        if (!grid.has(place.level(), place.column(), place.row())) {
            return Optional.empty();
        }
        return Optional.of(out -> {
            int[] pixels = grid.footprint(place.level(), place.column(), place.row())
                    .map(this::pixels)
                    .orElseGet(() -> new int[TileGrid.SIDE * TileGrid.SIDE]);
            ColouredPng.write(pixels, TileGrid.SIDE, out);
        });
    }

    /** One level as a browser can draw it, if it can. */
    Optional<CutMap> cut(int level) {
        return grid instanceof Pyramid own ? CutMap.of(view, own, level, this::painter) : Optional.empty();
    }

    private Painter painter() {
        return mapColours.painter(() -> ranges.of(view, plane));
    }

    /** They are transparent beside the array. */
    private int[] pixels(TileGrid.Footprint footprint) {
        Painter painter = painter();
        Tile cells = view.sample(footprint.sampling());
        int[] colours = painter.paint(cells);
        footprint.outside().stream().forEach(n -> colours[n] = 0);
        if (colours.length == TileGrid.SIDE * TileGrid.SIDE) {
            return colours;
        }
        int columns = (int) cells.shape().extent(1);
        int[] pixels = new int[TileGrid.SIDE * TileGrid.SIDE];
        for (int row = 0; row < cells.shape().extent(0); row++) {
            System.arraycopy(colours, row * columns, pixels, row * TileGrid.SIDE, columns);
        }
        return pixels;
    }

    static Plane plane(ArrayView view) {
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
}
