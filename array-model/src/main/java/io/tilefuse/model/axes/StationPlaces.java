package io.tilefuse.model.axes;

import io.tilefuse.api.type.Atom;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The longitudes and latitudes of an axis of points. They are kept among its attributes, together with the labels that
 * they belong to, so they can still be told after the axis has been cut or put in another order.
 */
public record StationPlaces(ListedNumbers longitudes, ListedNumbers latitudes) {
    private static final String LABELS = "station_labels";
    private static final String LONGITUDES = "station_longitudes";
    private static final String LATITUDES = "station_latitudes";

    /** The axis, which has a label for each of the places. */
    public Axis attachedTo(Axis axis) {
        Map<String, Attribute> attributes = new LinkedHashMap<>(axis.attributes());
        attributes.put(LABELS, new Attribute.Texts(labels(axis)));
        attributes.put(LONGITUDES, attribute(longitudes));
        attributes.put(LATITUDES, attribute(latitudes));
        return new Axis(axis.name(), axis.role(), axis.unit(), axis.coordinates(), attributes);
    }

    /** The attributes of an axis, but for those that hold its places. */
    public static Map<String, Attribute> otherAttributes(Axis axis) {
        Map<String, Attribute> others = new LinkedHashMap<>(axis.attributes());
        others.keySet().removeAll(Set.of(LABELS, LONGITUDES, LATITUDES));
        return others;
    }

    /** Those of the axis's present steps, unless a label is unknown or leaves a doubt. */
    public static Optional<StationPlaces> of(Axis axis) {
        Map<String, Attribute> attributes = axis.attributes();
        if (!(attributes.get(LABELS) instanceof Attribute.Texts known
                && attributes.get(LONGITUDES) instanceof Attribute.Values east
                && attributes.get(LATITUDES) instanceof Attribute.Values north
                && east.bits().size() == known.values().size()
                && north.bits().size() == known.values().size()
                && axis.coordinates().isPresent())) {
            return Optional.empty();
        }
        return offsets(labels(axis), known.values())
                .map(offsets -> new StationPlaces(picked(east, offsets), picked(north, offsets)));
    }

    private static Optional<int[]> offsets(List<String> wanted, List<String> known) {
        Map<String, Integer> offsets = new HashMap<>();
        IntStream.range(0, known.size()).forEach(n -> offsets.merge(known.get(n), n, (first, again) -> -1));
        int[] found = wanted.stream()
                .mapToInt(label -> offsets.getOrDefault(label, -1))
                .toArray();
        return IntStream.of(found).filter(n -> n >= 0).distinct().count() == found.length
                ? Optional.of(found)
                : Optional.empty();
    }

    private static List<String> labels(Axis axis) {
        Coordinates all = axis.coordinates().orElseThrow();
        return Coordinates.listing(all.size()).mapToObj(all::spell).toList();
    }

    private static Attribute attribute(Numbers numbers) {
        return Attribute.of(
                Coordinates.listing(numbers.size()).mapToDouble(numbers::get).toArray());
    }

    private static ListedNumbers picked(Attribute.Values values, int[] offsets) {
        return new ListedNumbers(
                Atom.DOUBLE,
                IntStream.of(offsets)
                        .mapToDouble(n -> values.type().toDouble(values.bits().get(n)))
                        .toArray());
    }
}
