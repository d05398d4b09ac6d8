package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cf.ScalarCoordinates;
import io.tilefuse.model.axes.Band;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Sees that the files of one series agree in their {@link ScalarCoordinates}, such as a pressure level. */
final class SeriesScalars {
    /** One coordinate of one band, at one place on the axes of the pattern that are not time. */
    private record SeriesCoordinate(int band, List<String> place, String name) {}

    private record Stated(String value, String owner) {}

    private final List<Band> bands;
    private final Optional<String> collection;
    private final Map<SeriesCoordinate, Stated> known = new HashMap<>();

    /** @param collection the name of the one that has these bands already, if any */
    SeriesScalars(List<Band> bands, Optional<String> collection) {
        this.bands = new ArrayList<>(bands);
        this.collection = collection;
    }

    /** Takes in the source that fills a band. */
    void admit(SourceVariable source, int band) {
        List<String> place = source.outerAxes().stream()
                .filter(axis -> axis.times().isEmpty())
                .map(axis -> axis.coordinates().orElseThrow().spell(0))
                .toList();
        Map<String, String> ofCube = ScalarCoordinates.of(bands.get(band));
        ScalarCoordinates.of(source.metadata().bands().get(0)).forEach((name, value) -> {
            Stated own = new Stated(value, source.file().toString());
            String shared = ofCube.getOrDefault(name, value);
            Stated first = known.computeIfAbsent(
                    new SeriesCoordinate(band, place, name),
                    key -> collection
                            .filter(stored -> place.isEmpty())
                            .map(stored -> new Stated(shared, "the collection " + stored))
                            .orElse(own));
            if (!first.value.equals(value)) {
                throw ErrorCode.BAD_IMPORT
                        .error("%s is at %s %s, but %s is at %s", own.owner, name, value, first.owner, first.value)
                        .advise(
                                "They are not one series. Import them into different collections, or make an axis of a part of their names, as with --pattern '*_{%s}.nc'."
                                        .formatted(name));
            }
            if (!shared.equals(value)) {
                bands.set(band, ScalarCoordinates.without(name, bands.get(band)));
            }
        });
    }

    /** The bands, each with the coordinates that hold for all of it. */
    List<Band> bands() {
        return bands;
    }
}
