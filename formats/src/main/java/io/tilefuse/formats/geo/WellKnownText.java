package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.locationtech.jts.geom.Geometry;
import org.locationtech.jts.geom.LineString;
import org.locationtech.jts.geom.Point;
import org.locationtech.jts.geom.Polygon;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Reads WKT, through JTS. */
final class WellKnownText {
    private static final int MOST_WKT_NESTING = 32;
    private static final Pattern SRID = Pattern.compile("SRID=(\\d+);", Pattern.CASE_INSENSITIVE);
    private static final Pattern WKT = Pattern.compile(
            "SRID=|(MULTI)?(POINT|LINESTRING|POLYGON|GEOMETRYCOLLECTION)[ZM\\s]*+\\([-+.(\\d\\s]",
            Pattern.CASE_INSENSITIVE);

    private WellKnownText() {}

    static boolean starts(String text) {
        return WKT.matcher(text).lookingAt();
    }

    /** Any number of geometries, one after the other, after PostGIS's {@code SRID=n;} or not. */
    static Features read(String text) {
        Matcher srid = SRID.matcher(text);
        boolean hasSrid = srid.lookingAt();
        List<Feature> features = new ArrayList<>();
        int start = hasSrid ? srid.end() : 0;
        int depth = 0;
        for (int n = start; n < text.length(); n++) {
            depth += text.charAt(n) == '(' ? 1 : text.charAt(n) == ')' ? -1 : 0;
            if (depth > MOST_WKT_NESTING) {
                throw ErrorCode.LIMIT_EXCEEDED.error("WKT may nest at most %d deep", MOST_WKT_NESTING);
            }
            if ((depth == 0 && text.charAt(n) == ')') || n == text.length() - 1) {
                features.add(new Feature(figures(geometry(text.substring(start, n + 1))), Map.of()));
                start = n + 1;
            }
        }
        return new Features(features, hasSrid ? Optional.of("EPSG:" + srid.group(1)) : Optional.empty());
    }

    private static Geometry geometry(String text) {
        try {
            WKTReader reader = new WKTReader();
            reader.setFixStructure(true); // closes rings
            return reader.read(text);
        } catch (ParseException | IllegalArgumentException e) {
            throw ErrorCode.BAD_GEOMETRY
                    .error(
                            "the shapes are neither GeoJSON nor WKT: %.100s",
                            String.valueOf(e.getMessage()).replaceAll("\\P{Print}", "?"))
                    .advise(
                            "Give UTF-8 text such as POLYGON((0 0, 9 0, 9 9, 0 0)), or a table of points with columns lon and lat, or x and y,"
                                    + " or a GeoPackage, or a zipped Shapefile.");
        }
    }

    private static List<Figure> figures(Geometry geometry) {
        if (geometry instanceof Polygon polygon) {
            Stream<LineString> holes =
                    IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN);
            return List.of(new Figure(
                    true,
                    Stream.concat(Stream.of(polygon.getExteriorRing()), holes)
                            .map(WellKnownText::path)
                            .toList()));
        }
        if (geometry instanceof LineString || geometry instanceof Point) {
            return List.of(new Figure(false, List.of(path(geometry))));
        }
        return IntStream.range(0, geometry.getNumGeometries())
                .mapToObj(geometry::getGeometryN)
                .flatMap(part -> figures(part).stream())
                .toList();
    }

    private static double[] path(Geometry line) {
        return Stream.of(line.getCoordinates())
                .flatMapToDouble(vertex -> DoubleStream.of(vertex.x, vertex.y))
                .toArray();
    }
}
