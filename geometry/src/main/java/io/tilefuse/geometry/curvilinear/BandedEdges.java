package io.tilefuse.geometry.curvilinear;

import io.tilefuse.geometry.feature.Figure;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** The edges of a figure in longitude and latitude, sorted into bands of latitude so that those near a cell are soon found. */
final class BandedEdges {
    /** From its lower end. */
    record Segment(double x0, double y0, double x1, double y1) {
        static Segment between(double[] path, int from, int to) {
            int low = path[from + 1] <= path[to + 1] ? from : to;
            int high = from + to - low;
            return new Segment(path[low], path[low + 1], path[high], path[high + 1]);
        }

        /** An edge has its upper end and not its lower one, so that a parallel through a vertex crosses a ring evenly. */
        boolean crosses(double y) {
            return y0 < y && y <= y1;
        }

        double xAt(double y) {
            return x0 + (x1 - x0) * (y - y0) / (y1 - y0);
        }

        /** The latitude at which it meets another, or NaN. */
        double meeting(Segment other) {
            double dx = x1 - x0;
            double dy = y1 - y0;
            double determinant = dx * (other.y1 - other.y0) - dy * (other.x1 - other.x0);
            double ours =
                    ((other.x0 - x0) * (other.y1 - other.y0) - (other.y0 - y0) * (other.x1 - other.x0)) / determinant;
            double theirs = ((other.x0 - x0) * dy - (other.y0 - y0) * dx) / determinant;
            return ours >= 0 && ours <= 1 && theirs >= 0 && theirs <= 1 ? y0 + ours * dy : Double.NaN;
        }
    }

    /** On average an edge is listed in no more bands than this. */
    private static final int SPREAD = 4;

    private final List<List<Segment>> bands = new ArrayList<>();
    private final double south;
    private final double height;

    BandedEdges(Figure figure) {
        List<Segment> all = edgesOf(figure);
        DoubleSummaryStatistics latitudes = figure.bounds(1);
        south = latitudes.getMin();
        height = latitudes.getMax() - south;
        double travelled = all.stream().mapToDouble(edge -> edge.y1 - edge.y0).sum();
        int count = travelled == 0 ? 1 : (int) Math.max(1, SPREAD * all.size() * height / travelled);
        IntStream.range(0, count).forEach(band -> bands.add(new ArrayList<>()));
        all.forEach(edge -> IntStream.rangeClosed(bandOf(edge.y0), bandOf(edge.y1))
                .forEach(band -> bands.get(band).add(edge)));
    }

    static List<Segment> edgesOf(Figure figure) {
        List<Segment> all = new ArrayList<>();
        for (double[] path : figure.paths()) {
            for (int n = 0; n < path.length; n += 2) {
                all.add(Segment.between(path, n, n + 2 < path.length ? n + 2 : figure.isArea() ? 0 : n));
            }
        }
        return all;
    }

    private int bandOf(double y) {
        return Math.max(0, Math.min(bands.size() - 1, (int) ((y - south) / height * bands.size())));
    }

    /** By the even-odd rule. A point on an upper or a right edge is inside. */
    boolean holds(double x, double y) {
        boolean inside = false;
        for (Segment edge : bands.get(bandOf(y))) {
            inside ^= edge.crosses(y) && edge.xAt(y) < x;
        }
        return inside;
    }

    /** Where a parallel crosses the edges, from west to east. */
    double[] crossings(double y) {
        return crossings(bands.get(bandOf(y)), y);
    }

    static double[] crossings(List<Segment> edges, double y) {
        return edges.stream()
                .filter(edge -> edge.crosses(y))
                .mapToDouble(edge -> edge.xAt(y))
                .sorted()
                .toArray();
    }

    /** Those whose boxes meet a box. */
    List<Segment> near(double west, double east, double lowest, double highest) {
        List<Segment> found = new ArrayList<>();
        int first = bandOf(lowest);
        for (int band = first; band <= bandOf(highest); band++) {
            for (Segment edge : bands.get(band)) {
                if (edge.y1 >= lowest
                        && edge.y0 <= highest
                        && Math.max(edge.x0, edge.x1) >= west
                        && Math.min(edge.x0, edge.x1) <= east
                        && band == Math.max(first, bandOf(edge.y0))) {
                    found.add(edge);
                }
            }
        }
        return found;
    }
}
