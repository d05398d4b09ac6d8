package io.tilefuse.views;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.ExportFormat;
import io.tilefuse.api.Request;
import io.tilefuse.api.type.CellType;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.formats.io.SendBuffer;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import io.tilefuse.views.cut.CutMap;
import io.tilefuse.views.maps.MapLines;
import io.tilefuse.views.maps.Plane;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Hands out documents about a database's arrays. A method that returns false has found none, and has not called the taker. */
public final class Viewer {
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final ExportFormat ZARR = new ExportFormat("zarr", "");

    private final ArrayViews views;
    private final ColourRanges ranges = new ColourRanges();

    public Viewer(Database database) {
        this.views = database.runner().newArrayViews();
    }

    public boolean tile(Request query, ViewOptions options, TilePlace place, ViewDocument.Taker taker)
            throws IOException {
        try (ArrayView whole = require(views.openMap(query))) {
            ArrayView view = chosen(whole, options);
            return give(view, "image/png", new MapTiles(view, options, ranges).tile(place), taker);
        }
    }

    /** The kernel with which a browser draws a level's tiles. It is {@code null} where the server has to. */
    public void kernel(Request query, ViewOptions options, int level, ViewDocument.Taker taker) throws IOException {
        try (ArrayView whole = require(views.openMap(query))) {
            ArrayView view = chosen(whole, options);
            MapTiles map = new MapTiles(view, options, ranges);
            taker.take(json(view.validator(), () -> map.cut(level).map(CutMap::kernel)));
        }
    }

    /** What that kernel takes in for a tile, if the cells still have the name that the option {@code cells} gives. */
    public boolean tileCells(Request query, ViewOptions options, TilePlace place, ViewDocument.Taker taker)
            throws IOException {
        try (ArrayView whole = require(views.openMap(query))) {
            ArrayView view = chosen(whole, options);
            Optional<CutMap> map = new MapTiles(view, options, ranges)
                    .cut(place.level())
                    .filter(level -> level.has(place.column(), place.row()));
            if (map.isPresent() && !options.get("cells").equals(map.map(CutMap::cells))) {
                throw ErrorCode.CONFLICT
                        .error("the query's cells do not have the name in the parameter cells")
                        .advise("Ask for the kernel again.");
            }
            return give(
                    view,
                    "application/octet-stream",
                    map.map(level -> out -> level.writeCells(place.column(), place.row(), out)),
                    taker);
        }
    }

    /** Does something with a level that a browser can draw. Empty for any other. */
    public <T> Optional<T> withCutMap(Request query, ViewOptions options, int level, Function<CutMap, T> work) {
        try (ArrayView whole = require(views.openMap(query))) {
            return new MapTiles(chosen(whole, options), options, ranges)
                    .cut(level)
                    .map(work);
        }
    }

    /** Describes the query's Web Mercator tiles, on the server that has this URL. */
    public void tileJson(Request query, ViewOptions options, String root, ViewDocument.Taker taker) throws IOException {
        try (ArrayView whole = require(views.openMap(query))) {
            ArrayView view = chosen(whole, options);
            Plane plane = MapTiles.plane(view).sliced(options.numbers("slice", Long::valueOf));
            taker.take(json(view.validator() + root, () -> Optional.of(TileJson.of(plane, options, root))));
        }
    }

    /** The outline is {@code null} for a statement that gives anything but one plain array. That is not run. */
    public void outline(Request query, ViewOptions options, ViewDocument.Taker taker) throws IOException {
        Optional<ArrayView> opened = views.openMap(query);
        try {
            Optional<ArrayView> view =
                    opened.filter(array -> array.encoding().isEmpty()).map(array -> chosen(array, options));
            taker.take(json(
                    view.map(ArrayView::validator).orElse(""),
                    () -> view.map(array -> ViewOutline.of(array, DataVersions.of(array), options, ranges))));
        } finally {
            opened.ifPresent(ArrayView::close);
        }
    }

    public void cells(Request query, ViewOptions options, ViewDocument.Taker taker) throws IOException {
        try (ArrayView whole = require(views.open(query))) {
            ArrayView view = chosen(whole, options);
            taker.take(json(view.validator(), () -> Optional.of(CellTexts.of(view, options))));
        }
    }

    /** The coasts, borders, meridians and parallels in a window of the picture. No cell is read. */
    public void lines(Request query, ViewOptions options, ViewDocument.Taker taker) throws IOException {
        try (ArrayView whole = require(views.openMap(query))) {
            ArrayView view = chosen(whole, options);
            Plane plane = MapTiles.plane(view);
            taker.take(json(
                    view.validator(),
                    () -> Optional.of(MapLines.of(plane, options.numbers("window", Double::valueOf)))));
        }
    }

    /** The query for just the band and the cells that the options name. */
    public Statement.Select part(Request query, ViewOptions options) {
        try (ArrayView whole = require(views.open(query))) {
            return ViewParts.of(chosen(whole, options), options);
        }
    }

    /** Refuses a query whose data no longer have the version that the options name. */
    public void requireVersion(Request query, ViewOptions options) {
        try (ArrayView view = require(views.open(query))) {
            DataVersions.require(view, options);
        }
    }

    /** One key of a collection's Zarr store. The request says how to run the query for it, and what to list that as. */
    public boolean zarr(Request request, String collection, String key, ViewDocument.Taker taker) throws IOException {
        try (ArrayView view = views.open(request, SyntaxTrees.encoded(SyntaxTrees.selectAll(collection), ZARR))
                .orElseThrow(() -> ErrorCode.BAD_OPERAND.error(
                        "a Zarr store is one array, and %s has none or several", collection))) {
            return give(view, "application/octet-stream", new ZarrStore(view).get(key), taker);
        }
    }

    private static ArrayView require(Optional<ArrayView> view) {
        return view.orElseThrow(() -> ErrorCode.BAD_OPERAND
                .error("the query must select exactly one array")
                .advise("If its collection has several, choose one with where."));
    }

    /** The band that the options name, if the data still have the version that they name. */
    private static ArrayView chosen(ArrayView view, ViewOptions options) {
        DataVersions.require(view, options);
        CellType type = view.outline().cellType();
        return options.get("band")
                .map(name -> {
                    int band = ViewOutline.bandNames(type).indexOf(name);
                    if (band < 0) {
                        throw ErrorCode.UNKNOWN_FIELD
                                .error("the cells have no band %s", name)
                                .advise("They are " + type + ".");
                    }
                    return view.band(band);
                })
                .orElse(view);
    }

    private static boolean give(
            ArrayView view, String mediaType, Optional<ViewDocument.Content> content, ViewDocument.Taker taker)
            throws IOException {
        if (content.isPresent()) {
            taker.take(new ViewDocument(view.validator(), mediaType, out -> send(content.get(), out)));
        }
        return content.isPresent();
    }

    /** The cells that a document is made from are gone before its reader gets the chance to pause. */
    private static void send(ViewDocument.Content content, OutputStream reader) throws IOException {
        try (SendBuffer unsent = new SendBuffer()) {
            content.writeTo(unsent);
            unsent.sendTo(reader);
        }
    }

    private static ViewDocument json(String version, Supplier<Optional<?>> value) {
        return new ViewDocument(
                version,
                "application/json",
                out -> out.write(JSON.writeValueAsBytes(value.get().orElse(null))));
    }
}
