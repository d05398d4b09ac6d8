package io.tilefuse.optimizer.map;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.crs.Earth;
import io.tilefuse.model.crs.ReferenceSystems;
import io.tilefuse.model.crs.Transform;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.Atom;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The areas of a map's cells on the globe, in square metres. */
public final class Areas {
    /** Of the sphere with the Earth's surface. */
    private static final double RADIUS = 6_371_007.2;

    private Areas() {}

    /** For an axis of longitudes or of latitudes. A cell's area is the product of its sides on both. */
    public static double[] sides(Axis axis) {
        return sizes(
                new Ruler(axis),
                axis.isLongitude()
                        ? degrees -> RADIUS * Math.toRadians(degrees)
                        : degrees -> RADIUS * Math.sin(Math.toRadians(Math.max(-90, Math.min(90, degrees)))));
    }

    private static double[] sizes(Ruler ruler, DoubleUnaryOperator measure) {
        return IntStream.range(0, ruler.size())
                .map(ruler::turn)
                .mapToDouble(
                        place -> measure.applyAsDouble(ruler.end(place)) - measure.applyAsDouble(ruler.start(place)))
                .toArray();
    }

    /** For each row and column of a projected map, the area of the quadrilateral of its corners on the ellipsoid. */
    public static TiledArray projected(Ruler x, Ruler y, Crs crs) {
        return new Painted(Atom.DOUBLE, Domain.ofExtents(y.size(), x.size()), (box, tile) -> {
            Transform toDegrees = Transform.between(crs, ReferenceSystems.WGS84);
            Map<Long, double[]> known = new HashMap<>();
            BiFunction<Integer, Integer, double[]> corner = (row, column) -> known.computeIfAbsent(
                    (long) row * (x.size() + 1) + column, key -> inSpace(toDegrees.apply(x.edge(column), y.edge(row))));
            double[] areas = (double[]) tile.channel(0).values();
            for (int n = 0; n < areas.length; n++) {
                int row = y.turn((int) (box.lo(0) + n / box.extent(1)));
                int column = x.turn((int) (box.lo(1) + n % box.extent(1)));
                areas[n] = area(
                        corner.apply(row, column),
                        corner.apply(row, column + 1),
                        corner.apply(row + 1, column + 1),
                        corner.apply(row + 1, column));
            }
        });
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
