package io.tilefuse.engine.reuse;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.tile.Channel;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A computation's values over a lattice. Others can find it, and wait for it, from the moment that work on it begins. */
final class CachedPiece {
    private static final long LOOK_MILLIS = 20;

    // The objects around the cells, and this piece's places in the cache's tables.
    private static final long OWN_BYTES = 640;
    private static final long STAMP_BYTES = 224;

    private final ContentHash name;
    private final StridedBox lattice;
    private final List<SourceStamps.Stamp> stamps;
    private final double cost;
    private final CountDownLatch settled = new CountDownLatch(1);
    private volatile List<Channel> cells = List.of();

    CachedPiece(ContentHash name, StridedBox lattice, List<SourceStamps.Stamp> stamps, double cost) {
        this.name = name;
        this.lattice = lattice;
        this.stamps = stamps;
        this.cost = cost;
    }

    ContentHash name() {
        return name;
    }

    StridedBox lattice() {
        return lattice;
    }

    List<SourceStamps.Stamp> stamps() {
        return stamps;
    }

    double cost() {
        return cost;
    }

    long bytes() {
        return OWN_BYTES
                + STAMP_BYTES * stamps.size()
                + cells.stream().mapToLong(Channel::bytes).sum();
    }

    boolean isFinished() {
        return !cells.isEmpty();
    }

    /** One for each output. An empty channel stands for zeros. Nobody may change them. */
    List<Channel> cells() {
        return cells;
    }

    void finish(List<Channel> outputs) {
        cells = outputs;
        settled.countDown();
    }

    /** Lets those who wait go on without it. */
    void abandon() {
        settled.countDown();
    }

    /** Waits until the piece is finished or abandoned, or the statement of this thread is stopped. */
    void await() {
        try {
            while (!settled.await(LOOK_MILLIS, TimeUnit.MILLISECONDS)) {
                StopSignal.check();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw ErrorCode.CANCELLED.error("the statement's thread was interrupted");
        }
    }
}
