package io.tilefuse.jit.run;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.tile.Channel;
import java.util.Arrays;

/** Numbered arrays of each cell type, which one thread reuses from call to call. */
final class Buffers {
    private static final int TYPES = Atom.values().length;

    private Object[] arrays = {};
    private int[] lengths = {};

    /** An array of at least this length, which holds whatever was last left in it. */
    @SuppressWarnings("EnumOrdinal") // Only an index into this table, which every instruction of every strip reads.
    Object get(Atom cell, int number, int length) {
        int index = number * TYPES + cell.ordinal();
        if (index >= lengths.length || lengths[index] <= length) {
            grow(cell, index, length);
        }
        return arrays[index];
    }

    private void grow(Atom cell, int index, int length) {
        if (index >= lengths.length) {
            arrays = Arrays.copyOf(arrays, 2 * index + 1);
            lengths = Arrays.copyOf(lengths, arrays.length);
        }
        lengths[index] = length + 1;
        arrays[index] = Channel.allocate(cell, lengths[index]).values();
    }
}
