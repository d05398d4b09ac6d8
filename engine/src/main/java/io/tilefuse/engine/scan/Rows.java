package io.tilefuse.engine.scan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.util.List;

/** Values or states, with one row for each step of a scan and one place in a row for each lane. */
public record Rows(List<Channel> channels, int lanes) {
    /** A way through some rows. It is taken two steps at a time, so that it can go back and forth between two rows. */
    record Walk(Rows rows, int first, int step, int pairStep) {}

    static Rows allocate(List<Atom> types, int rows, int lanes) {
        return new Rows(
                types.stream()
                        .map(type -> Channel.allocate(type, Math.multiplyExact(rows, lanes)))
                        .toList(),
                lanes);
    }

    Walk from(int row) {
        return new Walk(this, row, 1, 2);
    }

    Walk backFrom(int row) {
        return new Walk(this, row, -1, -2);
    }

    /** Between the rows 0 and 1. */
    Walk toAndFro(int row) {
        return new Walk(this, row, 1 - 2 * row, 0);
    }

    void copy(int row, int count, Rows target, int targetRow) {
        for (int n = 0; n < channels.size(); n++) {
            System.arraycopy(
                    channels.get(n).values(),
                    row * lanes,
                    target.channels.get(n).values(),
                    targetRow * lanes,
                    count * lanes);
        }
    }

    void fill(int row, List<Long> bits) {
        for (int n = 0; n < channels.size(); n++) {
            channels.get(n).set(row * lanes, bits.get(n));
            channels.get(n).repeat(row * lanes, lanes);
        }
    }
}
