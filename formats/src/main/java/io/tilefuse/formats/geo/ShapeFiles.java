package io.tilefuse.formats.geo;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.table.PointTable;
import io.tilefuse.geometry.feature.Feature;
import io.tilefuse.geometry.feature.Features;
import io.tilefuse.geometry.feature.Figure;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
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

/** Reads shapes, as GeoJSON if they start with a brace, as points if they are a table with columns for those, and else as WKT. */
public final class ShapeFiles {
    private static final int MOST_BYTES = 64 << 20;
    private static final int MOST_WKT_NESTING = 32;
    private static final Pattern SRID = Pattern.compile("SRID=(\\d+);", Pattern.CASE_INSENSITIVE);

    private static final Pattern WKT = Pattern.compile(
            "SRID=|(MULTI)?(POINT|LINESTRING|POLYGON|GEOMETRYCOLLECTION)[ZM\\s]*+\\([-+.(\\d\\s]",
            Pattern.CASE_INSENSITIVE);

    private ShapeFiles() {}

    public static Features read(Bytes file) {
        if (file.size() > MOST_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the shapes take %,d bytes, and the limit is %,d", file.size(), MOST_BYTES)
                    .advise("Simplify them, or send them in parts.");
        }
        ByteBuffer bytes = ByteBuffer.allocate((int) file.size());
        file.read(0, bytes);
        return read(new String(bytes.array(), StandardCharsets.UTF_8), () -> Bytes.of(bytes.array()));
    }

    public static Features read(String written) {
        return read(written, () -> Bytes.of(written.getBytes(StandardCharsets.UTF_8)));
    }

    /** A table is read from the bytes, since a spreadsheet may have saved it as UTF-16. */
    private static Features read(String written, Supplier<Bytes> bytes) {
        String text = written.replace('\uFEFF', ' ').strip();
        if (text.startsWith("{")) {
            return GeoJson.read(text);
        }
        return WKT.matcher(text).lookingAt()
                ? wkt(text)
                : PointTable.read(bytes.get()).orElseGet(() -> wkt(text));
    }

    /** Any number of geometries, one after the other, after PostGIS's {@code SRID=n;} or not. */
    private static Features wkt(String text) {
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
                            "Give UTF-8 text such as POLYGON((0 0, 9 0, 9 9, 0 0)), or a table of points with columns lon and lat, or x and y."
                                    + " Convert a shapefile with ogr2ogr -f GeoJSON.");
        }
    }

    private static List<Figure> figures(Geometry geometry) {
        if (geometry instanceof Polygon polygon) {
            Stream<LineString> holes =
                    IntStream.range(0, polygon.getNumInteriorRing()).mapToObj(polygon::getInteriorRingN);
            return List.of(new Figure(
                    true,
                    Stream.concat(Stream.of(polygon.getExteriorRing()), holes)
                            .map(ShapeFiles::path)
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
