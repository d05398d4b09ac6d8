package io.tilefuse.geometry.crs;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The systems that have a code from EPSG or Esri, in tables that {@code make_registry.py} writes. A table is read when
 * it is first needed, and searched as one text, which is quicker than to index it for the few look-ups of a command.
 */
public final class CrsRegistry {
    private static final Map<String, String> TABLES = new ConcurrentHashMap<>();

    /** An import asks the same for each of its files. */
    private static final Map<String, String> FOUND = new ConcurrentHashMap<>();

    private CrsRegistry() {}

    /**
     * A registered system.
     *
     * @param base the code of its geographic system
     * @param projection PROJ's parameters, but for those of the earth
     */
    record CodedSystem(String name, String base, String projection) {
        Optional<CrsDefinition> definition() {
            return earth(base).flatMap(earth -> CrsDefinition.parse(projection).map(system -> system.on(earth)));
        }
    }

    /** A geographic system, with the names that WKT has for its parts. */
    record Geodetic(String name, String datum, String ellipsoid, Earth earth, List<DatumShift> shifts) {}

    /** @param code such as {@code EPSG:32633} */
    static Optional<CodedSystem> system(String code) {
        return row("systems", "\n" + code).map(row -> new CodedSystem(row[1], row[2], row[4]));
    }

    /** Whether the projected system with this EPSG code has its northing before its easting. */
    public static boolean startsWithNorthing(int code) {
        return row("axes", "\nEPSG:" + code).isPresent();
    }

    static Optional<Geodetic> geodetic(String code) {
        return row("datums", "\n" + code).map(row -> {
            List<DatumShift> shifts = DatumShift.parse(row[7]);
            Earth earth = new Earth(
                    Double.parseDouble(row[4]),
                    Double.parseDouble(row[5]),
                    Double.parseDouble(row[6]),
                    DatumShift.widest(shifts),
                    code);
            return new Geodetic(row[1], row[2], row[3], earth, shifts);
        });
    }

    /** That of the geographic system with this code. */
    public static Optional<Earth> earth(String code) {
        return code.equals(Earth.WGS84.datum())
                ? Optional.of(Earth.WGS84)
                : geodetic(code).map(Geodetic::earth);
    }

    /** By its EPSG code, its name in PROJ, or any name that WKT has for it. */
    public static Optional<Earth> datum(String name) {
        String plain = ParameterNames.plain(name.startsWith("D_") ? name.substring(2) : name);
        return switch (plain) {
            case "", "unknown", "undefined" -> Optional.empty();
            case "wgs84", "wgs1984", "worldgeodeticsystem1984", "worldgeodeticsystem1984ensemble" ->
                Optional.of(Earth.WGS84);
            default ->
                row("names", "\ndatum=" + name)
                        .or(() -> row("names", "\ndatum " + plain))
                        .flatMap(row -> earth(row[1]));
        };
    }

    /** By its EPSG code or name, or its name in PROJ. Its datum is not known. */
    public static Optional<Earth> ellipsoid(String name) {
        return named("ellps", name).map(row -> Earth.of(Double.parseDouble(row[1]), Double.parseDouble(row[2]), 0));
    }

    /** The degrees east of Greenwich of a prime meridian, by its EPSG code or name. */
    public static Optional<Double> meridian(String name) {
        return named("pm", name).map(row -> Double.valueOf(row[1]));
    }

    /** The metres in a unit, by its EPSG code or its name in PROJ. */
    public static Optional<Double> metres(String unit) {
        return switch (unit) {
            case "m", "9001" -> Optional.of(1.0);
            default -> named("units", unit).map(row -> Double.valueOf(row[1]));
        };
    }

    /** A system that has the projection with this EPSG code. */
    public static Optional<CrsDefinition> projection(int code) {
        return row("systems", "\tby EPSG:" + code).flatMap(row -> CrsDefinition.parse(row[1]));
    }

    private static Optional<String[]> named(String kind, String name) {
        return row("names", "\n" + kind + "=" + name)
                .or(() -> row("names", "\n" + kind + "=" + ParameterNames.plain(name)));
    }

    /** The fields of a line from one on, which is given with the character before it. */
    private static Optional<String[]> row(String table, String start) {
        return Optional.ofNullable(FOUND.computeIfAbsent(table + start, key -> search(table, start)))
                .map(line -> line.split("\t", -1));
    }

    private static @Nullable String search(String table, String start) {
        String text = TABLES.computeIfAbsent(table, CrsRegistry::read);
        int at = start.indexOf('\t', 1) < 0 ? text.indexOf(start + "\t") : -1;
        return at < 0 ? null : text.substring(at + 1, text.indexOf('\n', at + 1));
    }

    private static String read(String table) {
        try (InputStream in = Objects.requireNonNull(CrsRegistry.class.getResourceAsStream(table + ".tsv"), table)) {
            return new String(in.readAllBytes(), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
