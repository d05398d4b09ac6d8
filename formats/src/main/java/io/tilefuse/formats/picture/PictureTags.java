package io.tilefuse.formats.picture;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Rotation;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a picture's file, or one beside it, says about its pixels, in GDAL's terms. Readers fill it in. */
public final class PictureTags {
    /** In place of a band's number. */
    public static final int WHOLE_FILE = -1;

    /** The item with the colour of missing pixels, as a number for each band. */
    public static final String COLOR_KEY = "NODATA_VALUES";

    /** The properties of a band that GDAL acts on, by its names for them. */
    public enum Property {
        NODATA,
        SCALE,
        OFFSET,
        UNITTYPE,
        DESCRIPTION,
        COLORINTERP
    }

    /** What a file may hold that an array has no place for. */
    public enum Extra {
        CONTROL_POINTS,
        RATIONAL_POLYNOMIALS,
        UNKNOWN_CRS,
        COLOR_TABLE,
        CLASS_NAMES,
        ORIENTATION,
        PAGES
    }

    private record Key(int band, Property property) {}

    private final Map<Key, String> properties = new HashMap<>();
    private final Map<Integer, Map<String, String>> items = new HashMap<>();
    private final Set<Extra> extras = EnumSet.noneOf(Extra.class);
    private Optional<Rotation> transform = Optional.empty();
    private Optional<Crs> crs = Optional.empty();

    public void set(int band, Property property, String value) {
        properties.put(new Key(band, property), value);
    }

    public Optional<String> get(int band, Property property) {
        return Optional.ofNullable(properties.get(new Key(band, property)));
    }

    public void addItem(int band, String name, String value) {
        items.computeIfAbsent(band, key -> new LinkedHashMap<>()).put(name, value);
    }

    public Map<String, String> items(int band) {
        return items.getOrDefault(band, Map.of());
    }

    public void add(Extra extra) {
        extras.add(extra);
    }

    public Set<Extra> extras() {
        return extras;
    }

    /** Sets the map from the corners of pixels to places. */
    public void place(Rotation map) {
        double area = map.xPerColumn() * map.yPerRow() - map.xPerRow() * map.yPerColumn();
        if (area == 0 || !Double.isFinite(area + map.x() + map.y())) {
            throw ErrorCode.CONVERSION_FAILED.error(
                    "the file is damaged: its georeferencing gives its pixels no place or no size");
        }
        transform = Optional.of(map);
    }

    public Optional<Rotation> transform() {
        return transform;
    }

    /** Sets the CRS that the file states, or notes that it was not understood. */
    public void stateCrs(Optional<Crs> understood) {
        crs = understood;
        if (understood.isEmpty()) {
            add(Extra.UNKNOWN_CRS);
        }
    }

    public Optional<Crs> crs() {
        return crs;
    }

    public boolean statesCrs() {
        return crs.isPresent() || extras.contains(Extra.UNKNOWN_CRS);
    }

    /** Takes over all that the others say, in place of what these say about the same. */
    public void overrideWith(PictureTags others) {
        properties.putAll(others.properties);
        others.items.forEach((band, own) -> own.forEach((name, value) -> addItem(band, name, value)));
        extras.addAll(others.extras);
        transform = others.transform.or(() -> transform);
        crs = others.statesCrs() ? others.crs : crs;
    }
}
