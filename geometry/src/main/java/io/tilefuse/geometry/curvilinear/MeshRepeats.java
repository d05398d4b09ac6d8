package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.mesh.MeshLattice;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshWindow;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** Finds the cells near a mesh's edges that lie where another of the window does. Thread-safe. */
final class MeshRepeats {
    /** Two centres are the same if they are this near, as a share of the way to the nearest corner. */
    private static final double SAME = 0.05;

    private final MeshWindow window;
    private final MeshLattice lattice;
    private final MeshIndex index;
    private final Map<Integer, Integer> originals = new ConcurrentHashMap<>();

    MeshRepeats(MeshWindow window, MeshLattice lattice, MeshIndex index) {
        this.window = window;
        this.lattice = lattice;
        this.index = index;
    }

    /** Of cells in one place it is the furthest from the edges, since models may leave their copies empty. Those that meet at a pole differ. */
    int original(int cell, IntFunction<MeshCell> shapes) {
        return depth(cell) == 2 * MeshLattice.HALO
                        || Math.abs(lattice.places().latitudes().get(window.cell(cell))) >= 90
                ? cell
                : originals.computeIfAbsent(cell, key -> search(shapes.apply(cell)));
    }

    private int search(MeshCell own) {
        double near = SAME
                * own.corners().stream()
                        .mapToDouble(own.centre()::distance)
                        .min()
                        .orElseThrow();
        int[] best = {own.number()};
        index.search(new SphereCap(own.centre(), near), other -> {
            if (lattice.places().has(window.cell(other))
                    && comesBefore(other, best[0])
                    && lattice.point(window.cell(other)).distance(own.centre()) <= near) {
                best[0] = other;
            }
        });
        return best[0];
    }

    private boolean comesBefore(int one, int other) {
        return depth(one) == depth(other) ? window.cell(one) < window.cell(other) : depth(one) > depth(other);
    }

    private int depth(int cell) {
        MeshOutline mesh = window.mesh().outline();
        return depth(window.row(cell / window.columns()), mesh.rows())
                + depth(window.column(cell % window.columns()), mesh.columns());
    }

    private static int depth(int line, int lines) {
        return Math.min(MeshLattice.HALO, Math.min(line, lines - 1 - line));
    }
}
