package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.mesh.MeshWindow;
import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps the indexes of the last few windows while there is memory to spare, since a map asks again for each of its tiles. */
final class RecentMeshes {
    private static final int MOST = 4;
    private static final Deque<SoftReference<MeshCells>> KEPT = new ArrayDeque<>();

    private RecentMeshes() {}

    /** Threads that want the same mesh wait for the one that indexes it. */
    static MeshCells cellsOf(MeshWindow window) {
        synchronized (window.mesh()) {
            return find(window).orElseGet(() -> keep(new MeshCells(window)));
        }
    }

    private static synchronized Optional<MeshCells> find(MeshWindow window) {
        return KEPT.stream()
                .flatMap(kept -> Stream.ofNullable(kept.get()))
                .filter(cells -> cells.window().equals(window))
                .findFirst();
    }

    private static synchronized MeshCells keep(MeshCells cells) {
        KEPT.addFirst(new SoftReference<>(cells));
        if (KEPT.size() > MOST) {
            KEPT.removeLast();
        }
        return cells;
    }
}
