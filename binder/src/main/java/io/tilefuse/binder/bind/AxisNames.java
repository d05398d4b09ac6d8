package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.model.axes.Axis;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** The axis that a word names, or else an error. */
    static int find(BoundCells array, String word, Position position) {
        return lookUp(array, word)
                .orElseThrow(() -> ErrorCode.UNKNOWN_AXIS
                        .error("there is no axis named %s", word)
                        .advise(advice(array, word))
                        .at(position));
    }

    /** The axis of this name, or else the only one that the word describes. */
    static Optional<Integer> lookUp(BoundCells array, String word) {
        if (array.names().contains(word)) {
            return Optional.of(array.names().indexOf(word));
        }
        Predicate<Axis> meant = MEANINGS.getOrDefault(word, axis -> false);
        int[] described = IntStream.range(0, array.dimension())
                .filter(n -> meant.test(array.axes().get(n).meaning()))
                .toArray();
        return described.length == 1 ? Optional.of(described[0]) : Optional.empty();
    }

    /** For degrees on a map that has no axis of them. To suggest rlat for lat would lead to an answer from the wrong place. */
    static Optional<String> placeAdvice(BoundCells array, String word) {
        if (MeshSelections.isDegrees(array, word)) {
            return Optional.of(
                    "On a curvilinear grid it is no axis, but sel(a, lon(-30:40), lat(35:70)) and coord(a, %s) take it."
                            .formatted(word));
        }
        return MEANINGS.containsKey(word)
                        && !word.equals("time")
                        && array.frame().crs().isPresent()
                ? Optional.of(
                        "For a place on a projected or rotated grid, write sel(a, point(LON LAT), crs(\"EPSG:4326\")).")
                : Optional.empty();
    }

    private static String advice(BoundCells array, String word) {
        List<String> named =
                array.names().stream().filter(name -> !name.isEmpty()).toList();
        if (named.isEmpty()) {
            return "This array's axes have no names; give them by position.";
        }
        String hint = placeAdvice(array, word)
                .or(() -> Suggestions.nearest(word, named).map(name -> "Did you mean " + name + "?"))
                .map(sentence -> sentence + " ")
                .orElse("");
        return hint + "The axes are " + String.join(", ", named) + ".";
    }
}
