package io.tilefuse.model.crs;

import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads, writes and compares coordinate reference systems. */
public final class ReferenceSystems {
    /** Longitude and latitude, as in GeoJSON. */
    public static final Crs WGS84 = new Crs(OptionalInt.of(4326), "+proj=longlat +datum=WGS84 +no_defs", "");

    private static final Pattern CODE = Pattern.compile(
            "(?:\\+init=|urn:ogc:def:crs:|https?://\\S+/crs/)?EPSG(?:[:/][\\d.]*)?[:/](\\d{1,9})",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern LONGITUDE_FIRST =
            Pattern.compile("(\\S*OGC\\S*[:/])?CRS:?84|WGS ?84", Pattern.CASE_INSENSITIVE);

    private ReferenceSystems() {}

    /** The system that a user names by {@code EPSG:n}, WKT 1 or 2, or a PROJ string. */
    public static Crs parse(String text) {
        return tryParse(text)
                .orElseThrow(() -> ErrorCode.BAD_CRS
                        .error("'%.100s' is not a coordinate reference system", text)
                        .advise("Give a code such as EPSG:4326, WKT, or a PROJ string."));
    }

    /** As {@link #parse}, for text from a file, which may hold anything. */
    public static Optional<Crs> tryParse(String spelling) {
        String text = spelling.strip();
        Matcher code = CODE.matcher(text);
        if (code.matches()) {
            return Optional.of(ofCode(Integer.parseInt(code.group(1))));
        }
        if (LONGITUDE_FIRST.matcher(text).matches()) {
            return Optional.of(WGS84);
        }
        if (text.startsWith("+")) {
            return Definition.parse(text).map(definition -> new Crs(OptionalInt.empty(), text, ""));
        }
        return WktNode.parse(text).flatMap(WktReader::horizontal).map(system -> ofWkt(system, text));
    }

    /** A code that is not in our copy of the registry can still be passed on. */
    public static Crs ofCode(int epsg) {
        return epsg == 4326 ? WGS84 : new Crs(OptionalInt.of(epsg), Epsg.proj(epsg), "");
    }

    public static Crs of(Definition definition) {
        return new Crs(OptionalInt.empty(), definition.toString(), "");
    }

    private static Crs ofWkt(WktNode system, String text) {
        OptionalInt code = WktReader.code(system);
        String registered = code.isPresent() ? ofCode(code.getAsInt()).proj() : "";
        return new Crs(
                code,
                registered.isEmpty()
                        ? WktReader.definition(system).map(Definition::toString).orElse("")
                        : registered,
                text);
    }

    /** The system that the attributes of a CF grid mapping describe. Its WKT counts before its parameters. */
    public static Optional<Crs> ofGridMapping(Map<String, Attribute> attributes) {
        return GridMapping.read(attributes);
    }

    /** The attributes of a CF grid mapping: {@code crs_wkt}, and the parameters too where CF has the projection. */
    public static Map<String, Attribute> gridMapping(Crs crs) {
        return GridMapping.write(crs);
    }

    /** The text that the system came with, else WKT 1. It is empty if only an unknown code is known. */
    public static String wkt(Crs crs) {
        if (!crs.wkt().isEmpty()) {
            return crs.wkt();
        }
        String registered = crs.epsg().isPresent() ? Epsg.wkt(crs.epsg().getAsInt()) : "";
        return registered.isEmpty() ? definition(crs).map(WktWriter::write).orElse("") : registered;
    }

    public static Optional<Definition> definition(Crs crs) {
        return Definition.parse(crs.proj());
    }

    /** Whether x and y are longitude and latitude. Those around a rotated pole are not. */
    public static boolean isGeographic(Crs crs) {
        return crs.proj().isEmpty()
                ? WktNode.parse(crs.wkt())
                        .flatMap(WktReader::horizontal)
                        .filter(WktReader::isGeographic)
                        .isPresent()
                : Pattern.compile("\\+proj=(longlat|latlong|lonlat|latlon)\\b")
                        .matcher(crs.proj())
                        .find();
    }

    /** Whether equal coordinates are the same place in both, however the two are spelled. */
    public static boolean same(Crs one, Crs other) {
        if (one.epsg().isPresent() && other.epsg().isPresent()) {
            return one.epsg().equals(other.epsg());
        }
        return one.equals(other)
                || definition(one)
                        .flatMap(first -> definition(other).map(first::matches))
                        .orElse(false);
    }

    /** A short spelling, for people. */
    public static String describe(Crs crs) {
        if (crs.epsg().isPresent()) {
            return "EPSG:" + crs.epsg().getAsInt();
        }
        return crs.proj().isEmpty() ? "%.100s".formatted(crs.wkt()) : crs.proj();
    }

    /** The system that a map's axes are taken to be in if none is stated: WGS 84, for longitude and latitude. */
    public static Optional<Crs> impliedBy(Axis x, Axis y) {
        return x.isLongitude() && y.isLatitude() ? Optional.of(WGS84) : Optional.empty();
    }
}
