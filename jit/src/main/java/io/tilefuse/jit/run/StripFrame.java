package io.tilefuse.jit.run;

import io.tilefuse.api.type.Atom;

/**
 * The data of one strip. A stream's cell lies at {@code offset + row * rowStride + column} in its array. The fields are
 * public for the sake of generated code.
 */
public final class StripFrame {
    private static final ThreadLocal<Buffers[]> BUFFERS =
            ThreadLocal.withInitial(() -> new Buffers[] {new Buffers(), new Buffers()});

    public final Object[] arrays;
    public final int[] offsets;
    public final int[] rowStrides;

    /** Only a scatter reads these. For all other streams the stride along a row is 1. */
    public final int[] columnStrides;

    /** {@linkplain Atom Bits}. */
    public final long[] scalars;

    public int rows = 1;

    private final Buffers streamBuffers;
    private final Buffers registers;

    /** A thread uses one frame at a time, since its frames share their buffers. */
    public StripFrame(int streams, int scalars) {
        this.arrays = new Object[streams];
        this.offsets = new int[streams];
        this.rowStrides = new int[streams];
        this.columnStrides = new int[streams];
        this.scalars = new long[scalars];
        Buffers[] buffers = BUFFERS.get();
        this.streamBuffers = buffers[0];
        this.registers = buffers[1];
    }

    /** Gives a stream a buffer of its own, with rows that follow each other. */
    public void bindBuffer(int stream, Atom cell, int rows, int columns) {
        arrays[stream] = streamBuffers.get(cell, stream, rows * columns);
        rowStrides[stream] = columns;
    }

    /** An array that a body may use while it runs. */
    public Object register(Atom cell, int number, int cells) {
        return registers.get(cell, number, cells);
    }

    /** The place of the first cell of a stream's row. */
    public int start(int stream, int row) {
        return offsets[stream] + row * rowStrides[stream];
    }
}
