package io.tilefuse.binder.warp;

import io.tilefuse.binder.map.Ruler;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.RegularNumbers;
import java.util.Optional;

/**
 * Converts single points between degrees and the cells of a map. A position in cells is an offset on the x axis and one
 * on the y axis, with fractions: the first cell reaches from 0 to 1. A point that has no counterpart gets NaN.
 */
public final class GlobePositions {
    private static final MapGrid GLOBE = MapGrid.of(
            new RegularNumbers(-179.5, 1, 360), new RegularNumbers(-89.5, 1, 180), Optional.of(ReferenceSystems.WGS84));

    private final GridPair toMap;
    private final GridPair toGlobe;

    public GlobePositions(MapGrid map) {
        this.toMap = new GridPair(map, GLOBE);
        this.toGlobe = new GridPair(GLOBE, map);
    }

    public double[] inCells(double longitude, double latitude) {
        double[] point = toMap.exact(longitude, latitude);
        return new double[] {offset(toMap.columns(), point[0]), offset(toMap.rows(), point[1])};
    }

    public double[] inDegrees(double alongX, double alongY) {
        return toGlobe.exact(
                coordinate(toMap.columns().ruler(), alongX),
                coordinate(toMap.rows().ruler(), alongY));
    }

    private static double offset(SourceAxis axis, double coordinate) {
        int place = axis.placeAt(coordinate);
        if (place < 0) {
            return Double.NaN;
        }
        Ruler ruler = axis.ruler();
        double away = coordinate - ruler.start(place);
        double within = axis.period() > 0 ? Math.IEEEremainder(away, axis.period()) : away;
        double share = within / (ruler.end(place) - ruler.start(place));
        return ruler.turn(place) + (ruler.turn(0) == 0 ? share : 1 - share);
    }

    private static double coordinate(Ruler ruler, double offset) {
        double places = ruler.turn(0) == 0 ? offset : ruler.turn(0) + 1 - offset;
        int place = Math.max(0, Math.min(ruler.size() - 1, (int) places));
        return ruler.start(place) + (places - place) * (ruler.end(place) - ruler.start(place));
    }
}
