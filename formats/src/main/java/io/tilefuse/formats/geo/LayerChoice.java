package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Which layer of a file a query wants.
 *
 * @param name may be left out for a file with one layer
 */
record LayerChoice(Optional<String> name) {
    /** A query that names a layer in a folder may leave the folder out, and need not heed the case of letters. */
    String among(List<String> layers) {
        if (name.isPresent() && layers.contains(name.get())) {
            return name.get();
        }
        List<String> meant = layers.stream()
                .filter(layer -> name.map(layer.substring(layer.lastIndexOf('/') + 1)::equalsIgnoreCase)
                        .orElse(true))
                .toList();
        if (meant.size() == 1) {
            return meant.get(0);
        }
        String listed =
                layers.stream().limit(20).collect(Collectors.joining(", ", "", layers.size() > 20 ? ", …" : ""));
        throw name.map(wanted -> ErrorCode.BAD_GEOMETRY.error(
                        "the file has %s layer %.100s", meant.isEmpty() ? "no" : "more than one", wanted))
                .orElseGet(() -> ErrorCode.BAD_GEOMETRY.error("the file has %d layers of shapes", layers.size()))
                .advise("Name one of %.1000s, as in layer($1, \"%.100s\").".formatted(listed, layers.get(0)));
    }

    void requireNone() {
        if (name.isPresent()) {
            throw ErrorCode.BAD_GEOMETRY
                    .error("only a GeoPackage or a zip file of Shapefiles has layers")
                    .advise("Give these shapes without layer().");
        }
    }
}
