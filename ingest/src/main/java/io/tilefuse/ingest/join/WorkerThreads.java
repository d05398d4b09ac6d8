package io.tilefuse.ingest.join;

import java.util.function.IntConsumer;

/** The threads, the memory and the progress meter of the statement that reads files. */
public interface WorkerThreads {
    int count();

    /** About how many bytes one step of the work may hold. */
    long memory();

    /** Runs the tasks numbered from 0 on all threads, and throws the failure of the lowest-numbered one that fails. */
    void forEach(int tasks, IntConsumer task);

    /** Waits until there is memory for the next step, which has so many units of work. */
    void reserve(double bytes, double work);

    /** Counts some units of work as done, and throws if the statement must stop. */
    void advance(long work);
}
