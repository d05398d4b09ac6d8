package io.tilefuse.ogc.coverage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.geometry.crs.CrsRegistry;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads and writes the names by which the OGC knows reference systems. A URL is only a name, and is never fetched. */
public final class CrsNames {
    /** The name of an axis's own indices. */
    public static final String GRID = "CRS:1";

    private static final String DEFINITIONS = "http://www.opengis.net/def/";
    private static final Pattern CODE = Pattern.compile("(?i)(?:.*[/:=])?EPSG(?::|/[\\d.]+/|:[\\d.]*:)(\\d{1,9})/?");
    private static final int LONGEST = 1000;

    private CrsNames() {}

    /** The system of {@code EPSG:4326}, {@code EPSG/0/4326}, or a URL or URN with such an ending. */
    public static Crs parse(String name) {
        Matcher code = CODE.matcher(name.length() > LONGEST ? "" : name.strip());
        if (!code.matches() || Integer.parseInt(code.group(1)) == 0) {
            throw ErrorCode.BAD_CRS
                    .error("'%.100s' names no CRS", name)
                    .advise("Write EPSG:4326, EPSG/0/4326, or a URL with that ending.");
        }
        return ReferenceSystems.ofCode(Integer.parseInt(code.group(1)));
    }

    public static boolean isGrid(String name) {
        return name.equalsIgnoreCase(GRID);
    }

    /** The roles of a system's two coordinates, in EPSG's order. */
    public static List<Axis.Role> axisOrder(Crs crs) {
        boolean yFirst =
                crs.epsg().stream().anyMatch(CrsRegistry::startsWithNorthing) || ReferenceSystems.isGeographic(crs);
        return yFirst ? List.of(Axis.Role.Y, Axis.Role.X) : List.of(Axis.Role.X, Axis.Role.Y);
    }

    public static String url(int epsg) {
        return DEFINITIONS + "crs/EPSG/0/" + epsg;
    }

    /** That of all a coverage's axes, which may be a compound. Axes that have no EPSG code count as an index system. */
    public static String url(GridCoverage coverage) {
        List<String> parts = new ArrayList<>();
        OptionalInt code = coverage.crs().map(Crs::epsg).orElse(OptionalInt.empty());
        code.ifPresent(epsg -> parts.add(url(epsg)));
        int plain = 0;
        for (CoverageAxis axis : coverage.axesInDocumentOrder()) {
            if (axis.calendar().isPresent()) {
                addIndexSystem(plain, parts);
                plain = 0;
                parts.add(DEFINITIONS + "crs/OGC/0/AnsiDate");
            } else if (code.isEmpty() || axis.meaning().role() == Axis.Role.OTHER) {
                plain++;
            }
        }
        addIndexSystem(plain, parts);

        if (parts.size() < 2) {
            return parts.isEmpty() ? DEFINITIONS + "crs/OGC/0/Index1D" : parts.get(0);
        }
        return IntStream.range(0, parts.size())
                .mapToObj(n -> (n + 1) + "=" + parts.get(n))
                .collect(Collectors.joining("&", DEFINITIONS + "crs-compound?", ""));
    }

    private static void addIndexSystem(int axes, List<String> parts) {
        if (axes > 0) {
            parts.add(DEFINITIONS + "crs/OGC/0/Index" + axes + "D");
        }
    }
}
