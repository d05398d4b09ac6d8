package io.tilefuse.engine.scan;

import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Windows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The cursors that a scan's tasks have left, so that each can go on where another stopped. A task that finds none
 * starts further back, so they only save work. Those used longest ago are dropped first.
 */
public final class Cursors {
    /** A cursor that is, or is on its way to be, at a step. Compared by identity. */
    private static final class Bookmark {
        private final Domain lanes;
        private final long step;
        private final CompletableFuture<Cursor> cursor = new CompletableFuture<>();

        Bookmark(Domain lanes, long step) {
            this.lanes = lanes;
            this.step = step;
        }
    }

    private final Scan scan;
    private final Cursor.SlideKernels kernels;
    private final long mostLanes;
    private final int mostPerColumn;
    private final Set<Bookmark> byAge = new LinkedHashSet<>();
    private final Map<Domain, List<Bookmark>> byLanes = new HashMap<>();
    private long lanesKept;

    /** @param mostPerColumn how many are kept for the same lanes */
    public Cursors(Scan scan, Cursor.SlideKernels kernels, long bytes, int mostPerColumn) {
        this.scan = scan;
        this.kernels = kernels;
        this.mostLanes = bytes / Cursor.bytesPerLane(scan);
        this.mostPerColumn = mostPerColumn;
    }

    /** Lends a cursor that has the members of a region's first results behind it or ahead. It must be moved past the last. */
    public void use(Domain region, Consumer<Cursor> mover) {
        long earliest = scan.spaceOf(region).lo(scan.kept());
        Bookmark next = new Bookmark(region.with(0, 0, 0), region.hi(0) + 1);
        Optional<Bookmark> last = exchange(next, earliest, region.lo(0));
        try {
            Cursor cursor = last.isPresent()
                    ? TaskBatch.await(last.get().cursor).resumed()
                    : Cursor.at(earliest, scan, kernels, Math.toIntExact(next.lanes.cells()));
            mover.accept(cursor);
            next.cursor.complete(cursor);
        } catch (RuntimeException | Error failure) {
            next.cursor.completeExceptionally(failure);
            throw failure;
        }
    }

    private synchronized Optional<Bookmark> exchange(Bookmark next, long earliest, long latest) {
        Optional<Bookmark> last = byLanes.getOrDefault(next.lanes, List.of()).stream()
                .filter(mark -> mark.step >= earliest && mark.step <= latest)
                .max(Comparator.comparingLong(mark -> mark.step));
        // A running cursor that is copied to skip some steps stays, for the task that was overtaken.
        last.filter(mark -> mark.step == latest || scan.members() instanceof Windows)
                .ifPresent(this::drop);
        if (next.step < scan.steps()) {
            keep(next);
        }
        return last;
    }

    private void keep(Bookmark mark) {
        List<Bookmark> column = byLanes.computeIfAbsent(mark.lanes, first -> new ArrayList<>());
        column.add(mark);
        byAge.add(mark);
        lanesKept += mark.lanes.cells();
        if (column.size() > mostPerColumn) {
            drop(column.get(0));
        }
        while (lanesKept > mostLanes && byAge.size() > mostPerColumn) {
            drop(byAge.iterator().next());
        }
    }

    private void drop(Bookmark mark) {
        byAge.remove(mark);
        lanesKept -= mark.lanes.cells();
        byLanes.computeIfPresent(
                mark.lanes, (lanes, column) -> column.remove(mark) && column.isEmpty() ? null : column);
    }
}
