package io.tilefuse.engine.wire;

import io.tilefuse.api.support.Internal;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/**
 * Other processes that run the engine's tasks. A cluster only carries bytes: it takes each task to some process that
 * has this version of the engine and can reach the stores, calls {@code ParcelRunner.execute} there, and brings back the reply. A
 * task has no effects, so it may be run again when its process is lost.
 */
@Internal
public interface Cluster {
    /**
     * Some work for one thread.
     *
     * @param work holds the stores' passwords
     * @param host has the store that the task reads most, or is empty
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Task(byte[] work, String host) {}

    /**
     * What became of a task.
     *
     * @param outcome as {@code ParcelRunner.execute} gave it
     * @param executor names the process that ran the task
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Reply(byte[] outcome, String executor) {}

    /** How many tasks can run at once, and at least 1. */
    int slots();

    /** Starts the tasks as one job, and gives their replies in the same order. Cancelling any of them ends the job. */
    List<CompletableFuture<Reply>> submit(List<Task> tasks);
}
