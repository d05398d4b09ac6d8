package io.tilefuse.server.dealing;

import io.tilefuse.api.Control;
import java.util.HashSet;
import java.util.Set;

/** A tile that somebody wants and nobody has yet. Compared by identity. */
final class TileJob {
    private final long number;
    private final TileKey key;
    private final double work;
    private final Control control = new Control();
    private final Set<Long> refusers = new HashSet<>();
    private int checks;

    TileJob(long number, TileKey key, double work) {
        this.number = number;
        this.key = key;
        this.work = work;
    }

    long number() {
        return number;
    }

    TileKey key() {
        return key;
    }

    double work() {
        return work;
    }

    /** Stops what the server does for it. */
    Control control() {
        return control;
    }

    void refuse(long device) {
        refusers.add(device);
    }

    boolean isRefusedBy(long device) {
        return refusers.contains(device);
    }

    void beginCheck() {
        checks++;
    }

    void endCheck() {
        checks--;
    }

    /** Whether a browser's answer is in, and may yet prove right. */
    boolean isBeingChecked() {
        return checks > 0;
    }
}
