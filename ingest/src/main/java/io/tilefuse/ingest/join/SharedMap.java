package io.tilefuse.ingest.join;

import io.tilefuse.ingest.cube.AxisReversal;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Puts files in their places along the axes that have numbers and are not joined, above all x and y. */
final class SharedMap {
    private final Map<Integer, AxisLattice> lattices = new TreeMap<>();
    private final List<SourceVariable> sources = new ArrayList<>();
    private final List<Map<Integer, AxisLattice.Fit>> fits = new ArrayList<>();

    /**
     * Throws if a file does not fit the grid.
     *
     * @param orders for each file, which of its axes each of the grid's is
     */
    SharedMap(SharedGrid grid, List<SourceVariable> files, List<List<Integer>> orders, Set<Integer> joined) {
        List<Axis> axes = grid.metadata().axes();
        for (int axis = 0; axis < axes.size(); axis++) {
            Axis own = axes.get(axis);
            if (!joined.contains(axis) && own.numbers().isPresent()) {
                List<Numbers> others = new ArrayList<>();
                for (int n = 0; n < files.size(); n++) {
                    files.get(n).axes().get(orders.get(n).get(axis)).numbers().ifPresent(others::add);
                }
                boolean onMap = own.role() != Axis.Role.OTHER;
                lattices.put(
                        axis,
                        new AxisLattice(
                                own,
                                others,
                                onMap,
                                onMap && grid.metadata().rotation().isEmpty()));
            }
        }
        for (int n = 0; n < files.size(); n++) {
            StopSignal.check();
            admit(files.get(n), orders.get(n));
            grid.requireSame(
                    SharedGrid.of(files.get(n)),
                    orders.get(n),
                    joined,
                    fits.get(n).keySet());
        }
    }

    private void admit(SourceVariable file, List<Integer> order) {
        Map<Integer, AxisLattice.Fit> found = new HashMap<>();
        lattices.forEach((axis, lattice) -> file.axes()
                .get(order.get(axis))
                .numbers()
                .flatMap(lattice::admit)
                .ifPresent(fit -> found.put(axis, fit)));
        SourceVariable turned = file;
        for (int axis : lattices.keySet()) {
            if (found.containsKey(axis) && found.get(axis).reversed()) {
                int own = order.get(axis) - file.outerAxes().size();
                Metadata described = turned.metadata();
                turned = turned.converted(
                        new AxisReversal(own),
                        described.withAxis(own, described.axes().get(own).map(Coordinates::reversed)),
                        false);
            }
        }
        sources.add(turned);
        fits.add(found);
    }

    /** The files, all running the way that the grid does. */
    List<SourceVariable> sources() {
        return sources;
    }

    /** The coordinates of an axis, if it has grown. */
    Optional<Numbers> grown(int axis, long extentBefore) {
        return Optional.ofNullable(lattices.get(axis))
                .filter(lattice -> lattice.size() > extentBefore)
                .map(AxisLattice::numbers);
    }

    /** How many cells have come before those that the grid had. */
    long before(int axis) {
        AxisLattice lattice = lattices.get(axis);
        return lattice == null ? 0 : lattice.before();
    }

    /** How many cells lie before those of the {@code n}th file. */
    long offsetOf(int n, int axis) {
        AxisLattice.Fit fit = fits.get(n).get(axis);
        return fit == null ? 0 : before(axis) + fit.offset();
    }
}
