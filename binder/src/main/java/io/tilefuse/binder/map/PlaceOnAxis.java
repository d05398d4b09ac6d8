package io.tilefuse.binder.map;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Where a point lies along one axis of a map.
 *
 * @param offset of the cell that holds it
 * @param neighbour the offset of the cell whose centre is on its other side. Where there is none, it is the same cell
 * @param share how far it has come from the first centre to the second, from 0 to 1
 */
public record PlaceOnAxis(int offset, int neighbour, double share) {
    /** A point this share of a cell beyond an edge is on it. */
    private static final double ON_EDGE = 1e-9;

    private record Side(int offset, double start, double centre, double end) {
        boolean holds(double coordinate) {
            double slack = ON_EDGE * (end - start);
            return coordinate >= start - slack && coordinate <= end + slack;
        }
    }

    /** Empty if no cell holds the coordinate. On an edge it is in the nearer cell or the later, as for {@code point}. */
    public static Optional<PlaceOnAxis> find(Ruler ruler, boolean periodic, double given) {
        double coordinate = periodic ? ruler.wrapped(given) : given;
        int above = ruler.firstAbove(coordinate);
        List<Side> sides = IntStream.of(above - 1, above)
                .filter(place -> periodic || (place >= 0 && place < ruler.size()))
                .mapToObj(place -> side(ruler, place))
                .toList();
        boolean meet = sides.size() == 2
                && sides.get(1).start - sides.get(0).end
                        <= Numbers.TOLERANCE * (sides.get(1).centre - sides.get(0).centre);
        Comparator<Side> best = Comparator.comparing((Side side) -> !side.holds(coordinate))
                .thenComparingDouble(side -> Math.abs(side.centre - coordinate))
                .thenComparingInt(side -> -side.offset);
        return sides.stream()
                .filter(side -> meet || side.holds(coordinate))
                .min(best)
                .map(own -> {
                    Side other = sides.get(sides.size() - 1 - sides.indexOf(own));
                    return meet && coordinate != own.centre
                            ? new PlaceOnAxis(
                                    own.offset, other.offset, (coordinate - own.centre) / (other.centre - own.centre))
                            : new PlaceOnAxis(own.offset, own.offset, 0);
                });
    }

    /** The places past the ends are those of the next turn. */
    private static Side side(Ruler ruler, int place) {
        int own = Math.floorMod(place, ruler.size());
        double shift = Axis.TURN * Math.floorDiv(place, ruler.size());
        return new Side(ruler.turn(own), ruler.start(own) + shift, ruler.centre(own) + shift, ruler.end(own) + shift);
    }
}
