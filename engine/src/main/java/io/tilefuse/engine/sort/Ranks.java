package io.tilefuse.engine.sort;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.model.tile.Channel;
import java.util.Objects;

/**
 * Keys of any type and direction as <em>ranks</em>: longs whose unsigned order is the one wanted. The ranks of a narrow
 * type differ in few bits, which spares the radix sort most of its passes.
 */
final class Ranks {
    private static final long NAN = Double.doubleToLongBits(Double.NaN) + Long.MIN_VALUE;

    private final Atom type;
    private final CellSource keys;
    private final boolean descending;
    private Channel current;
    private int taken;

    Ranks(Atom type, CellSource keys, boolean descending) {
        this.type = type;
        this.keys = keys;
        this.descending = descending;
        this.current = Channel.allocate(type, 0);
    }

    /** Puts the next ranks at the start of the array. */
    void read(long[] into, int count) {
        for (int done = 0; done < count; ) {
            if (taken == current.length()) {
                current = Objects.requireNonNull(keys.next(), "too few keys").channel(0);
                taken = 0;
            }
            int end = done + Math.min(count - done, current.length() - taken);
            while (done < end) {
                into[done++] = rank(current.get(taken++));
            }
        }
    }

    private long rank(long bits) {
        if (!type.isFloating()) {
            return descending ? type.greatest() - bits : bits - type.least();
        }
        if (Double.isNaN(Double.longBitsToDouble(bits))) {
            return NAN;
        }
        long magnitude = bits & Long.MAX_VALUE;
        return ((bits < 0) == descending ? magnitude : -magnitude) + Long.MIN_VALUE;
    }
}
