package io.tilefuse.geometry.crs;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads, writes and compares coordinate reference systems. */
public final class ReferenceSystems {
    /** Longitude and latitude, as in GeoJSON. */
    public static final Crs WGS84 = new Crs(OptionalInt.of(4326), "+proj=longlat +datum=WGS84 +no_defs", "");

    private static final String EPSG = "EPSG:";
    private static final Pattern CODE = Pattern.compile(
            "(?:\\+init=|urn:ogc:def:crs:|https?://\\S+/crs/)?(EPSG|ESRI)(?:[:/][\\d.]*)?[:/](\\d{1,9})"
                    + "(?:\\+\\d+|(?: +\\+(?:no_defs|type=crs))*+)",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern LONGITUDE_FIRST =
            Pattern.compile("(\\S*OGC\\S*[:/])?CRS:?84|WGS ?84", Pattern.CASE_INSENSITIVE);

    private ReferenceSystems() {}

    /** The system that a user names by {@code EPSG:n} or {@code ESRI:n}, WKT 1 or 2, or a PROJ string. */
    public static Crs parse(String text) {
        return tryParse(text)
                .orElseThrow(() -> ErrorCode.BAD_CRS
                        .error("'%.100s' is not a coordinate reference system", text)
                        .advise("Give a code such as EPSG:4326, WKT, or a PROJ string."));
    }

    /** As {@link #parse}, for text from a file, which may hold anything. */
    public static Optional<Crs> tryParse(String spelling) {
        String text = spelling.replace('\uFEFF', ' ').strip();
        Matcher code = CODE.matcher(text);
        if (code.matches()) {
            int number = Integer.parseInt(code.group(2));
            return code.group(1).equalsIgnoreCase("EPSG") ? Optional.of(ofCode(number)) : ofEsri("ESRI:" + number);
        }
        if (LONGITUDE_FIRST.matcher(text).matches()) {
            return Optional.of(WGS84);
        }
        if (text.startsWith("+")) {
            return CrsDefinition.parse(text).map(definition -> new Crs(OptionalInt.empty(), text, ""));
        }
        return WktReader.of(text).map(reader -> ofWkt(reader, text));
    }

    /** A code that is not in our copy of the registry can still be passed on. */
    public static Crs ofCode(int epsg) {
        return epsg == 4326 ? WGS84 : new Crs(OptionalInt.of(epsg), spell(registered(EPSG + epsg)), "");
    }

    private static Optional<Crs> ofEsri(String code) {
        return registered(code)
                .map(system -> new Crs(OptionalInt.empty(), system.toString(), WktWriter.write(system, code)));
    }

    /** A PROJ string cannot name a registered datum, so WKT does. */
    public static Crs of(CrsDefinition system) {
        boolean named = !system.earth().datum().isEmpty() && !system.earth().isWgs84();
        return new Crs(OptionalInt.empty(), system.toString(), named ? WktWriter.write(system, "") : "");
    }

    /** A text that was edited may still bear the code of its original. As in PROJ, its parameters then count. */
    private static Crs ofWkt(WktReader reader, String text) {
        Optional<CrsDefinition> written = attempt(reader::definition);
        Optional<String> code = reader.code();
        Optional<CrsDefinition> known = code.flatMap(ReferenceSystems::registered);
        if (code.isEmpty()
                || (known.isPresent()
                        && written.filter(known.get()::contradicts).isPresent())) {
            return new Crs(OptionalInt.empty(), spell(written), text);
        }
        return new Crs(
                code.get().startsWith(EPSG)
                        ? OptionalInt.of(Integer.parseInt(code.get().substring(EPSG.length())))
                        : OptionalInt.empty(),
                spell(known.or(() -> written)),
                text);
    }

    private static String spell(Optional<CrsDefinition> system) {
        return system.map(CrsDefinition::toString).orElse("");
    }

    private static Optional<CrsDefinition> registered(String code) {
        return code.equals(Earth.WGS84.datum())
                ? Optional.of(CrsDefinition.geographic(Earth.WGS84))
                : CrsRegistry.system(code).flatMap(CrsRegistry.CodedSystem::definition);
    }

    /**
     * The system that the attributes of a CF grid mapping describe. Its WKT counts before its parameters.
     *
     * @param metres in the unit of the axes, which counts where the mapping is in metres
     */
    public static Optional<Crs> ofGridMapping(Map<String, Attribute> attributes, double metres) {
        return new GridMappingReader(attributes, metres).read();
    }

    /** The attributes of a CF grid mapping: {@code crs_wkt}, and the parameters too where CF has the projection. */
    public static Map<String, Attribute> gridMapping(Crs crs) {
        return GridMappingWriter.write(crs);
    }

    /** The text that the system came with, else WKT 1. It is empty if only an unknown code is known. */
    public static String wkt(Crs crs) {
        if (!crs.wkt().isEmpty()) {
            return crs.wkt();
        }
        return definition(crs)
                .map(system -> WktWriter.write(
                        system, crs.epsg().isPresent() ? EPSG + crs.epsg().getAsInt() : ""))
                .orElse("");
    }

    public static Optional<CrsDefinition> definition(Crs crs) {
        return attempt(() -> understood(crs));
    }

    /**
     * The PROJ string says least about a datum, so the code and the WKT count before it. Throws an
     * IllegalArgumentException with the reason if none is understood.
     */
    static CrsDefinition understood(Crs crs) {
        Optional<CrsDefinition> known =
                crs.epsg().isPresent() ? registered(EPSG + crs.epsg().getAsInt()) : Optional.empty();
        if (known.isPresent()) {
            return known.get();
        }
        Optional<WktReader> reader = WktReader.of(crs.wkt());
        return reader.flatMap(text -> attempt(text::definition))
                .or(() -> CrsDefinition.parse(crs.proj()))
                .or(() -> reader.map(WktReader::definition))
                .orElseThrow(() -> new IllegalArgumentException(
                        crs.epsg().isPresent() ? "no formulas are known for this code" : "it is not understood"));
    }

    private static Optional<CrsDefinition> attempt(Supplier<CrsDefinition> reading) {
        try {
            return Optional.of(reading.get());
        } catch (IllegalArgumentException notUnderstood) {
            return Optional.empty();
        }
    }

    /** Whether x and y are longitude and latitude in degrees. Those around a rotated pole are not. */
    public static boolean isGeographic(Crs crs) {
        return definition(crs)
                .filter(system -> system.isGeographic() && !system.flags().containsKey("angles"))
                .isPresent();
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
            return EPSG + crs.epsg().getAsInt();
        }
        return crs.proj().isEmpty()
                ? WktReader.of(crs.wkt())
                        .map(WktReader::name)
                        .filter(name -> !name.toLowerCase(Locale.ROOT).matches("|unknown|unnamed|undefined"))
                        .map("\"%.100s\""::formatted)
                        .orElseGet(() -> "%.100s".formatted(crs.wkt()))
                : crs.proj();
    }

    /** What an import should say about a system, if anything. */
    public static Optional<String> caveat(Crs crs) {
        return Transform.obstacle(crs)
                .map(reason -> "Its CRS %s is kept, but places in another system cannot be found on it: %s."
                        .formatted(describe(crs), reason));
    }

    /**
     * The system that the coordinates on a map's axes are in, which is what a {@link Transform} needs. If none is
     * stated, longitude and latitude are those of WGS 84.
     */
    public static Optional<Crs> ofAxes(Optional<Crs> stated, Axis x, Axis y) {
        if (stated.isEmpty()) {
            boolean onMesh = x.meshLines().isPresent() && y.meshLines().isPresent();
            return onMesh || (x.isLongitude() && y.isLatitude()) ? Optional.of(WGS84) : Optional.empty();
        }
        double metres = metresPerScanAngle(stated.get(), x);
        return metres == 1 ? stated : definition(stated.get()).map(system -> of(system.inUnit(metres)));
    }

    /** That of a system's x or y, as CF spells it. It is empty if it is not known. */
    public static String unit(Optional<Crs> crs, Axis.Role role) {
        if (crs.filter(ReferenceSystems::isGeographic).isPresent()) {
            return role == Axis.Role.X ? Axis.EAST : Axis.NORTH;
        }
        return crs.flatMap(ReferenceSystems::definition)
                .map(system -> {
                    if (system.isAngular()) {
                        return system.isInGrads() ? Axis.GRADS : "degrees";
                    }
                    return system.metres() == 1 ? "m" : system.metres() + " m";
                })
                .orElse("");
    }

    /** A geostationary system is in metres, while an axis may hold scan angles. This is 1 for any other axis. */
    public static double metresPerScanAngle(Crs crs, Axis axis) {
        double radians = switch (axis.unit().toLowerCase(Locale.ROOT)) {
            case "rad", "radian", "radians" -> 1;
            case "microrad", "microradian", "microradians", "urad" -> 1e-6;
            case "degree", "degrees" -> Math.toRadians(1);
            default -> 0;
        };
        return radians == 0
                ? 1
                : definition(crs)
                        .filter(system -> system.projection().equals("geos") && system.metres() == 1)
                        .map(system -> radians * system.get("h"))
                        .orElse(1.0);
    }
}
