package io.tilefuse.formats.geo;

import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.StopSignal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.locationtech.jts.algorithm.Area;
import org.locationtech.jts.algorithm.locate.IndexedPointInAreaLocator;
import org.locationtech.jts.geom.CoordinateSequence;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.LinearRing;
import org.locationtech.jts.geom.Location;
import org.locationtech.jts.geom.impl.PackedCoordinateSequence;
import org.locationtech.jts.index.strtree.STRtree;

/**
 * Sorts the loose rings of a Shapefile's record into polygons and their holes. The format tells them apart by their
 * direction, but many programs write that the other way round, or as it comes. So a hole is a ring that lies right
 * inside a polygon's outer ring.
 */
final class NestedRings {
    private static final GeometryFactory GEOMETRIES = new GeometryFactory();

    private NestedRings() {}

    /** The paths are the ring's own and, once they are found, those of its holes. A hole has none. */
    private record LooseRing(
            LinearRing line, double signedArea, IndexedPointInAreaLocator inside, List<double[]> paths) {
        static LooseRing of(double[] path) {
            // JTS wants the first vertex again at the end, and three in all.
            double[] closed = Arrays.copyOf(path, path.length + 4);
            System.arraycopy(path, 0, closed, path.length, 2);
            System.arraycopy(path, 0, closed, path.length + 2, 2);
            CoordinateSequence vertices = new PackedCoordinateSequence.Double(closed, 2, 0);
            LinearRing line = GEOMETRIES.createLinearRing(vertices);
            return new LooseRing(
                    line,
                    Area.ofRingSigned(vertices),
                    new IndexedPointInAreaLocator(line),
                    new ArrayList<>(List.of(path)));
        }

        /**
         * A hole may touch its polygon's edge, and rounding may put that vertex a hair outside. So one that runs against
         * this ring, as the format wants it, needs only most of its vertices inside.
         */
        boolean surrounds(LooseRing other) {
            if (area() <= other.area()) {
                return false;
            }
            int[] counts = new int[3];
            for (int n = 0; n < other.line.getNumPoints() - 2; n++) {
                counts[inside.locate(other.line.getCoordinateN(n))]++;
            }
            return counts[Location.EXTERIOR] == 0
                    || (signedArea * other.signedArea < 0 && counts[Location.INTERIOR] >= counts[Location.EXTERIOR]);
        }

        double area() {
            return Math.abs(signedArea);
        }
    }

    static List<Figure> polygons(List<double[]> paths) {
        if (paths.size() == 1) {
            return List.of(new Figure(true, paths));
        }
        List<LooseRing> rings = paths.stream().map(LooseRing::of).toList();
        STRtree index = new STRtree();
        rings.forEach(ring -> index.insert(ring.line.getEnvelopeInternal(), ring));
        // The largest first, so that each ring's parent is known to be a hole or none.
        rings.stream()
                .sorted(Comparator.comparingDouble(LooseRing::area).reversed())
                .forEachOrdered(ring -> parent(ring, index)
                        .filter(outer -> !outer.paths.isEmpty())
                        .ifPresent(outer -> outer.paths.add(ring.paths.remove(0))));
        return rings.stream()
                .filter(ring -> !ring.paths.isEmpty())
                .map(ring -> new Figure(true, List.copyOf(ring.paths)))
                .toList();
    }

    private static Optional<LooseRing> parent(LooseRing ring, STRtree index) {
        StopSignal.check();
        List<?> near = index.query(ring.line.getEnvelopeInternal());
        return near.stream()
                .map(LooseRing.class::cast)
                .sorted(Comparator.comparingDouble(LooseRing::area))
                .filter(outer -> outer.surrounds(ring))
                .findFirst();
    }
}
