package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.model.axes.Axis;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds an axis by a word. Archives name their axes as they like, so the usual words also go by meaning. */
final class AxisNames {
    private static final Map<String, Predicate<Axis>> MEANINGS = Map.of(
            "time", axis -> axis.times().isPresent(),
            "lat", Axis::isLatitude,
            "latitude", Axis::isLatitude,
            "lon", Axis::isLongitude,
            "longitude", Axis::isLongitude);

    private AxisNames() {}

    /** The axis of this name, or else the only one that the word describes. */
    static int find(BoundCells array, String word, Position position) {
        if (array.names().contains(word)) {
            return array.names().indexOf(word);
        }
        Predicate<Axis> meant = MEANINGS.getOrDefault(word, axis -> false);
        int[] described = IntStream.range(0, array.dimension())
                .filter(n -> meant.test(array.axes().get(n).meaning()))
                .toArray();
        if (described.length != 1) {
            throw ErrorCode.UNKNOWN_AXIS
                    .error("there is no axis named %s", word)
                    .advise(advice(array, word))
                    .at(position);
        }
        return described[0];
    }

    private static String advice(BoundCells array, String word) {
        List<String> named =
                array.names().stream().filter(name -> !name.isEmpty()).toList();
        if (named.isEmpty()) {
            return "This array's axes have no names; give them by position.";
        }
        // To suggest rlat for lat would lead to an answer from the wrong place.
        boolean wantsDegrees = MEANINGS.containsKey(word)
                && !word.equals("time")
                && array.frame().crs().isPresent();
        String hint = wantsDegrees
                ? "For a place on a projected or rotated grid, write sel(a, point(LON LAT), crs(\"EPSG:4326\")). "
                : Suggestions.nearest(word, named)
                        .map(name -> "Did you mean " + name + "? ")
                        .orElse("");
        return hint + "The axes are " + String.join(", ", named) + ".";
    }
}
