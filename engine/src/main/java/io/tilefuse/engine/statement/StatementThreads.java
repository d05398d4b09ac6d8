package io.tilefuse.engine.statement;

import io.tilefuse.engine.task.Resources;
import io.tilefuse.ingest.join.WorkerThreads;
import java.util.function.IntConsumer;

/** A statement's resources, as the readers of files see them. */
public record StatementThreads(Resources resources) implements WorkerThreads {
    @Override
    public int count() {
        return resources.workers().threads();
    }

    @Override
    public long memory() {
        return resources.memory();
    }

    @Override
    public void forEach(int tasks, IntConsumer task) {
        resources.workers().forEach(tasks, task);
    }

    @Override
    public void reserve(double bytes, double work) {
        resources.ticket().reserve(bytes, work);
    }

    @Override
    public void advance(long work) {
        resources.ticket().throwIfStopped();
        resources.ticket().meter().visit(work);
    }
}
