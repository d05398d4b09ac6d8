package io.tilefuse.engine.schedule;

import io.tilefuse.api.support.Internal;
import java.time.Duration;

/** A statement that has started and whose result is not yet closed. Each method tells how things stand now. */
@Internal
public interface RunningQuery {
    /** What a statement is doing. */
    enum State {
        /** It is queued until enough memory is free. */
        WAITING,
        /** It is being planned, computed or sent. */
        RUNNING,
        /** Its result is open, but is not being read. */
        IDLE
    }

    String id();

    String owner();

    String text();

    State state();

    /** An estimate of the share of the work that is done, from 0 to 1. */
    double progress();

    Duration elapsed();

    /** The memory that its plan has declared and been granted. */
    long reservedBytes();

    /** Stops it soon, with error 10050. */
    void cancel();
}
