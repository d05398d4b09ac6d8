package io.tilefuse.storage.postgres;

import java.time.Duration;

/** How long anybody is waited for. Each time is longer than the one before, which it may have to wait out. */
final class Timeouts {
    /** For a store to show that an idle connection works, and for one attempt to get the turn to commit. */
    static final Duration ATTEMPT = Duration.ofSeconds(10);

    /** For a sign of life from a process, before its leases end and PostgreSQL takes away its locks. */
    static final Duration SILENCE = Duration.ofSeconds(20);

    /** For a store's answer. */
    static final Duration ANSWER = Duration.ofSeconds(30);

    private Timeouts() {}
}
