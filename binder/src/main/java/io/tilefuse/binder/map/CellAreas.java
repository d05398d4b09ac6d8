package io.tilefuse.binder.map;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.geometry.crs.Earth;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.space.Domain;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The areas of a map's cells on the globe, in square metres. */
public final class CellAreas {
    /** Of the sphere with the Earth's surface. */
    static final double RADIUS = 6_371_007.2;

    private record Corner(double x, double y) {}

    private CellAreas() {}

    /** For an axis of longitudes or of latitudes. A cell's area is the product of its sides on both. */
    public static double[] sides(Axis axis) {
        if (axis.isLongitude()) {
            return widths(axis);
        }
        Numbers rows = cellsOf(axis);
        return Coordinates.listing(rows.size())
                .mapToDouble(n -> height(rows.end(n)) - height(rows.start(n)))
                .toArray();
    }

    private static Numbers cellsOf(Axis axis) {
        Numbers all = Ruler.cellsOf(axis);
        if (Coordinates.listing(all.size()).anyMatch(n -> all.start(n) == all.end(n))) {
            throw ErrorCode.NO_COORDINATES
                    .error("%s has a coordinate twice, so its cells have no edges", axis.name())
                    .advise("Leave one out, or give weights of your own.");
        }
        return all;
    }

    /** Of a parallel above the equator's plane. */
    private static double height(double latitude) {
        return RADIUS * Math.sin(Math.toRadians(Math.max(-90, Math.min(90, latitude))));
    }

    /** Ground that comes again after a whole turn counts once. */
    private static double[] widths(Axis longitudes) {
        Numbers centres = cellsOf(longitudes);
        double[] degrees = new double[(int) centres.size()];
        DoubleSummaryStatistics range =
                LongStream.range(0, degrees.length).mapToDouble(centres::get).summaryStatistics();
        if (range.getMax() - range.getMin() < Axis.TURN - centres.slack(0)) {
            Arrays.setAll(degrees, n -> centres.end(n) - centres.start(n));
        } else {
            Ruler once = new Ruler(longitudes);
            IntStream.range(0, once.size())
                    .forEach(place -> degrees[once.turn(place)] = once.end(place) - once.start(place));
        }
        return DoubleStream.of(degrees)
                .map(width -> RADIUS * Math.toRadians(width))
                .toArray();
    }

    /** For each row and column of a projected map, the area of the quadrilateral of its corners on the ellipsoid. */
    public static TiledArray projected(Ruler x, Ruler y, Crs crs) {
        return new PaintedArray(Atom.DOUBLE, Domain.ofExtents(y.length(), x.length()), (box, tile) -> {
            Transform toDegrees = Transform.between(crs, ReferenceSystems.WGS84);
            Map<Corner, double[]> known = new HashMap<>();
            BiFunction<Double, Double, double[]> corner = (east, north) ->
                    known.computeIfAbsent(new Corner(east, north), key -> inSpace(toDegrees.apply(key.x(), key.y())));
            double[] areas = (double[]) tile.channel(0).values();
            for (int n = 0; n < areas.length; n++) {
                int row = y.turn((int) (box.lo(0) + n / box.extent(1)));
                int column = x.turn((int) (box.lo(1) + n % box.extent(1)));
                areas[n] = area(
                        corner.apply(x.start(column), y.start(row)),
                        corner.apply(x.end(column), y.start(row)),
                        corner.apply(x.end(column), y.end(row)),
                        corner.apply(x.start(column), y.end(row)));
                if (Double.isNaN(areas[n])) {
                    areas[n] = atTheRim(toDegrees, x.start(column), x.end(column), y.start(row), y.end(row));
                }
            }
        });
    }

    /** A cell with a corner off the globe is measured by its middle, and has no area if that is off the globe too. */
    private static double atTheRim(Transform toDegrees, double west, double east, double south, double north) {
        double share = 1.0 / 16;
        double x = (west + east) / 2;
        double y = (south + north) / 2;
        double across = share * (east - west) / 2;
        double up = share * (north - south) / 2;
        double middle = area(
                inSpace(toDegrees.apply(x - across, y - up)),
                inSpace(toDegrees.apply(x + across, y - up)),
                inSpace(toDegrees.apply(x + across, y + up)),
                inSpace(toDegrees.apply(x - across, y + up)));
        return Double.isNaN(middle) ? 0 : middle / (share * share);
    }

    private static double[] inSpace(double[] degrees) {
        double longitude = Math.toRadians(degrees[0]);
        double latitude = Math.toRadians(degrees[1]);
        double squash = Math.pow(Earth.WGS84.semiMinor() / Earth.WGS84.semiMajor(), 2);
        double normal = Earth.WGS84.semiMajor() / Math.sqrt(1 - (1 - squash) * Math.pow(Math.sin(latitude), 2));
        double ring = normal * Math.cos(latitude);
        return new double[] {
            ring * Math.cos(longitude), ring * Math.sin(longitude), normal * squash * Math.sin(latitude)
        };
    }

    /** Half the cross product of the diagonals. */
    private static double area(double[] a, double[] b, double[] c, double[] d) {
        double squares = 0;
        for (int i = 0; i < 3; i++) {
            int j = (i + 1) % 3;
            squares += Math.pow((c[i] - a[i]) * (d[j] - b[j]) - (c[j] - a[j]) * (d[i] - b[i]), 2);
        }
        return Math.sqrt(squares) / 2;
    }
}
