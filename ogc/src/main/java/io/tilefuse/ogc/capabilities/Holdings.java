package io.tilefuse.ogc.capabilities;

import io.tilefuse.api.RasqlException;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.statement.ForeignStatement;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.grammar.syntax.SyntaxTrees;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.ogc.layer.Layer;
import io.tilefuse.ogc.ows.OwsRequest;
import io.tilefuse.views.maps.MapExtent;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Goes through the collections and views of one array. One that is broken or slow to bind is left out, so it hides no other. */
record Holdings(Database database, OwsRequest request) {
    private static final Set<Integer> ENDING_ALL =
            Set.of(RasqlException.CANCELLED, RasqlException.TIME_LIMIT, RasqlException.BUSY);

    /** That may be computed to learn a view's shape, or whether it passes its {@code where}. */
    private static final long MOST_CELLS = 10_000_000;

    /** A layer with its place in longitudes and latitudes. */
    record PlacedLayer(Layer layer, MapExtent inDegrees) {
        static Optional<PlacedLayer> of(String name, ArrayOutline array) {
            try {
                return Layer.of(name, array)
                        .map(layer -> new PlacedLayer(layer, MapExtent.of(layer.globe(), ReferenceSystems.WGS84)));
            } catch (RasqlException offTheGlobe) {
                return Optional.empty();
            }
        }
    }

    /** What a function makes of each, by name. */
    <T> List<T> list(BiFunction<String, ArrayOutline, Optional<T>> entry) {
        try (ForeignStatement statement = database.runner().open(request.statement("GetCapabilities"))) {
            return statement.attempt(() -> statement.names().stream()
                    .flatMap(name -> entry(statement, name, entry).stream())
                    .toList());
        }
    }

    private static <T> Optional<T> entry(
            ForeignStatement statement, String name, BiFunction<String, ArrayOutline, Optional<T>> entry) {
        StopSignal.check();
        try {
            return statement
                    .outline(SyntaxTrees.selectAll(name), MOST_CELLS)
                    .flatMap(array -> entry.apply(name, array));
        } catch (RasqlException mistake) {
            if (ENDING_ALL.contains(mistake.number())) {
                throw mistake;
            }
            return Optional.empty();
        } catch (UncheckedIOException filesAreGone) {
            return Optional.empty();
        }
    }
}
