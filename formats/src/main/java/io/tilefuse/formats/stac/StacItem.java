package io.tilefuse.formats.stac;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.tiff.NodataText;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One item, as maps, lists and strings. */
record StacItem(Map<?, ?> members) {
    private static final Set<String> SIDE_ROLES = Set.of("thumbnail", "overview", "graphic", "metadata", "visual");
    private static final Pattern DATA_TYPE = Pattern.compile("(?i)tiff|jp2|netcdf|hdf|zarr|grib");
    private static final Pattern DATA_NAME = Pattern.compile("(?i)\\.(tiff?|jp2|nc4?|h5|zarr/?|gri?b2?)(\\?|$)");

    Set<String> keys() {
        return objectIn(members, "assets").keySet().stream()
                .map(Object::toString)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Whether an asset is an array, and neither a preview nor a description. */
    boolean isData(String key) {
        Map<?, ?> asset = asset(key);
        List<?> roles = listIn(asset, "roles");
        return (roles.contains("data") || roles.stream().noneMatch(SIDE_ROLES::contains))
                && (asset.get("type") instanceof String type && !type.equals("application/octet-stream")
                                ? DATA_TYPE.matcher(type)
                                : DATA_NAME.matcher(href(key)))
                        .find();
    }

    Optional<String> statedHref(String key) {
        return asset(key).get("href") instanceof String href && !href.isBlank() ? Optional.of(href) : Optional.empty();
    }

    String href(String key) {
        return statedHref(key).orElseThrow(() -> mistake("its asset " + key + " has no href"));
    }

    /** An item that stands for a period is at its start. */
    Instant time() {
        Map<?, ?> properties = objectIn(members, "properties");
        Object stated =
                properties.containsKey("datetime") ? properties.get("datetime") : properties.get("start_datetime");
        if (stated == null) {
            throw mistake("it has neither a datetime nor a start_datetime");
        }
        try {
            Instant time =
                    OffsetDateTime.parse(stated.toString().replace(' ', 'T')).toInstant();
            int year = time.atOffset(ZoneOffset.UTC).getYear();
            if (year < 0 || year > 9999) {
                throw mistake("its time lies outside the years 0 to 9999");
            }
            return time;
        } catch (DateTimeException malformed) {
            throw mistake("its time '%.100s' is not written as 2025-06-01T10:30:00Z is".formatted(stated));
        }
    }

    /** STAC 1.0 lists them as {@code raster:bands}. In 1.1 they are {@code bands}, and what all share may stand further out. */
    List<StatedBand> bands(String key) {
        Map<?, ?> asset = asset(key);
        List<?> listed = listIn(asset, asset.containsKey("raster:bands") ? "raster:bands" : "bands");
        List<StatedBand> bands = new ArrayList<>();
        for (Object band : listed.isEmpty() ? List.of(Map.of()) : listed) {
            if (!(band instanceof Map<?, ?> own)) {
                throw mistake("a band of its asset " + key + " is not an object");
            }
            List<Map<?, ?>> scopes = List.of(own, asset, objectIn(members, "properties"));
            StatedBand stated = new StatedBand(
                    number(scopes, "nodata", Double.NaN),
                    number(scopes, "scale", 1),
                    number(scopes, "offset", 0),
                    stated(scopes, "unit").orElse(""));
            if (stated.scale() == 0 || !Double.isFinite(stated.scale() + stated.offset())) {
                throw mistake("its asset %s has the scale %s and the offset %s"
                        .formatted(key, stated.scale(), stated.offset()));
            }
            bands.add(stated);
        }
        return bands.stream().distinct().count() == 1 ? List.of(bands.get(0)) : List.copyOf(bands);
    }

    /** Outside a band, a bare scale or offset is some publisher's own word. */
    private static Optional<String> stated(List<Map<?, ?>> scopes, String name) {
        boolean common = name.equals("nodata") || name.equals("unit");
        return Stream.<Object>concat(
                        Stream.ofNullable(scopes.get(0).get(name)),
                        scopes.stream()
                                .flatMap(scope -> Stream.ofNullable(scope.get(common ? name : "raster:" + name))))
                .map(Object::toString)
                .findFirst();
    }

    private double number(List<Map<?, ?>> scopes, String name, double otherwise) {
        return stated(scopes, name)
                .map(text -> NodataText.tryNumber(text)
                        .orElseThrow(() -> mistake("its %s '%.100s' is not a number".formatted(name, text))))
                .orElse(otherwise);
    }

    private Map<?, ?> asset(String key) {
        return objectIn(objectIn(members, "assets"), key);
    }

    private Map<?, ?> objectIn(Map<?, ?> parent, String name) {
        if (parent.get(name) instanceof Map<?, ?> object) {
            return object;
        }
        throw mistake("it has no object named " + name);
    }

    private static List<?> listIn(Map<?, ?> parent, String name) {
        return parent.get(name) instanceof List<?> list ? list : List.of();
    }

    private RasqlException mistake(String problem) {
        return ErrorCode.CONVERSION_FAILED.error(
                "the item %.200s is not valid STAC: %.300s",
                Objects.toString(members.get("id"), "without an id"), problem);
    }
}
