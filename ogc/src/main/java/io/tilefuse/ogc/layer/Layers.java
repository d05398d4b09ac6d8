package io.tilefuse.ogc.layer;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.ogc.style.RasqlFragment;
import io.tilefuse.ogc.style.StoredStyles;
import io.tilefuse.ogc.style.Style;
import io.tilefuse.ogc.wcps.WcpsFragments;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Opens a database's layers by name, in a style. Thread-safe. */
public final class Layers {
    /** Names whatever an empty style does, unless a stored one has that name. */
    public static final String DEFAULT_STYLE = "default";

    private final Database database;
    private final ArrayViews views;
    private final StoredStyles styles;

    public Layers(Database database) {
        this.database = database;
        this.views = database.runner().newArrayViews();
        this.styles = new StoredStyles(database);
    }

    public StoredStyles styles() {
        return styles;
    }

    /** The style is a stored one, or the name of a band. */
    public StyledLayer open(OwsRequest request, String name, String styleId) {
        List<Style> stored = styles.of(name);
        boolean usual = styleId.isEmpty() || styleId.equals(DEFAULT_STYLE);
        Optional<Style> style = stored.stream()
                .filter(each -> each.id().equals(styleId))
                .findFirst()
                .or(() -> usual ? StoredStyles.usual(stored) : Optional.empty());
        if (style.isPresent() || usual) {
            return open(request, name, style.orElse(Style.plain(DEFAULT_STYLE)));
        }
        return keeping(whole(request, name, true), view -> {
            Layer layer = layer(name, view);
            if (!layer.fields().contains(styleId)) {
                List<String> known = Stream.concat(stored.stream().map(Style::id), layer.fields().stream())
                        .toList();
                throw OwsException.of(
                        "StyleNotDefined",
                        "the layer %s has no style %.100s. %s",
                        name,
                        styleId,
                        known.isEmpty() ? "Leave the style empty." : Suggestions.forName(styleId, known));
            }
            return new StyledLayer(
                    layer, Style.plain(styleId), view.band(layer.fields().indexOf(styleId)));
        });
    }

    /** Bands that are not a picture's are shown by the first. */
    public StyledLayer open(OwsRequest request, String name, Style style) {
        return keeping(style.hasExpression() ? computed(request, name, style) : whole(request, name, true), view -> {
            Layer layer = style.hasExpression()
                    ? Layer.of(name, view.outline())
                            .filter(map -> view.encoding().isEmpty())
                            .orElseThrow(() -> noMap(style))
                    : layer(name, view);
            boolean allBands = layer.fields().isEmpty()
                    || (layer.isPicture() && style.table().isEmpty());
            return new StyledLayer(layer, style, allBands ? view : view.band(0));
        });
    }

    /** The layer's own cells with all their bands, none of them from an overview. */
    public StyledLayer openCells(OwsRequest request, String name) {
        return keeping(
                whole(request, name, false),
                view -> new StyledLayer(layer(name, view), Style.plain(DEFAULT_STYLE), view));
    }

    /** Closes the view unless it finds an owner. */
    private static StyledLayer keeping(ArrayView view, Function<ArrayView, StyledLayer> owner) {
        try {
            return owner.apply(view);
        } catch (RuntimeException failure) {
            view.close();
            throw failure;
        }
    }

    private ArrayView whole(OwsRequest request, String name, boolean forMap) {
        Statement.Select all = SyntaxTrees.selectAll(name);
        try {
            return (forMap
                            ? views.openMap(request.statement("map of " + name), all)
                            : views.open(request.statement("cells of " + name), all))
                    .orElseThrow(() -> notDefined(name + " is no layer, since it does not have exactly one array"));
        } catch (RasqlException mistake) {
            throw mistake.number() == ErrorCode.UNKNOWN_COLLECTION.number()
                    ? notDefined(mistake.problem() + ". " + mistake.advice())
                    : mistake;
        }
    }

    private ArrayView computed(OwsRequest request, String name, Style style) {
        Optional<ArrayView> view;
        if (style.wcps().isEmpty()) {
            RasqlFragment fragment = RasqlFragment.of(style.rasql(), name);
            view = views.openMap(request.statement(fragment.text()), fragment.query());
        } else {
            view = views.openMap(request.statement(style.wcps()), translated(request, name, style.wcps()));
        }
        return view.orElseThrow(() -> noMap(style));
    }

    private Statement.Select translated(OwsRequest request, String name, String wcps) {
        try (ForeignStatement statement = database.runner().open(request.statement(wcps))) {
            return statement.attempt(() -> WcpsFragments.style(statement, wcps, name));
        }
    }

    private static Layer layer(String name, ArrayView view) {
        return Layer.of(name, view.outline())
                .orElseThrow(() -> notDefined(name
                        + " is no layer. That needs real numbers for cells, and either longitudes and latitudes, or x"
                        + " and y in a CRS that can be computed."));
    }

    private static OwsException notDefined(String reason) {
        return OwsException.of("LayerNotDefined", "%s", reason.strip());
    }

    private static OwsException noMap(Style style) {
        return OwsException.invalidRequest(
                "the expression of the style %s must give one array of real numbers that keeps the map's two axes, with no encode",
                style.id());
    }
}
