package io.tilefuse.engine.reuse;

import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.CellOrigin;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Compare, for the data: the sources that one plan reads, in the versions that it reads.
 *
 * <p>A piece carries a stamp for each region that it may have read: the fingerprint of the origins of the cells that
 * were there. Equal origins have equal cells, and so do equal stamps.
 */
final class SourceStamps {
    /** Pieces often share a region of several tiles, such as a table's or the whole of a mean's. It is listed once. */
    private static final int MANY_TILES = 4;

    /** @param namesakes how many arrays before it in the plan have its identity, as an array and its overview do */
    record Name(String identity, int namesakes) {}

    /** A region of an array. It may reach beyond the domain, where an append could put cells. */
    record Place(Name array, Domain region) {}

    record Stamp(Place place, ContentHash tiles) {}

    private final Map<ArraySource, Name> names = new HashMap<>();
    private final Map<Name, ArraySource> arrays = new HashMap<>();
    private final Map<Place, ContentHash> wide = new ConcurrentHashMap<>();

    /** Every array must have been named before threads share this. */
    Name name(ArraySource array) {
        return names.computeIfAbsent(array, first -> {
            Name name = new Name(array.identity(), 0);
            while (arrays.putIfAbsent(name, array) != null) {
                name = new Name(array.identity(), name.namesakes() + 1);
            }
            return name;
        });
    }

    List<Stamp> stamps(Map<ArraySource, List<Domain>> read) {
        List<Stamp> stamps = new ArrayList<>();
        read.forEach((array, regions) -> regions.forEach(region -> {
            Place place = new Place(Objects.requireNonNull(names.get(array)), region);
            stamps.add(new Stamp(place, tiles(place)));
        }));
        return stamps;
    }

    /** Whether this plan would read the same cells. The stamps are of a computation that it has too. */
    boolean agreeWith(List<Stamp> stamps) {
        return stamps.stream().allMatch(stamp -> tiles(stamp.place()).equals(stamp.tiles()));
    }

    private ContentHash tiles(Place place) {
        ContentHash known = wide.get(place);
        if (known != null) {
            return known;
        }
        List<CellOrigin> origins =
                Objects.requireNonNull(arrays.get(place.array())).origins(place.region());
        ContentHash.Writer words = new ContentHash.Writer();
        origins.forEach(origin -> words.add(origin.content()).add(origin.box()));
        ContentHash tiles = words.finish();
        if (origins.size() > MANY_TILES) {
            wide.put(place, tiles);
        }
        return tiles;
    }
}
