package io.tilefuse.jit.wasm;

import io.tilefuse.jit.ir.CallerStream;
import io.tilefuse.jit.ir.LoopNest;
import io.tilefuse.jit.ir.ScratchStream;
import java.util.ArrayList;
import java.util.List;

/** Where a nest's ports, scalars and scratch streams lie in a module's memory. {@link WasmModule} gives the order. */
final class WasmFrame {
    /** The offsets of a port's three numbers. */
    static final int START = 0;

    static final int ROW_STEP = Long.BYTES;
    static final int COLUMN_STEP = 2 * Long.BYTES;

    private static final int PORT_BYTES = 3 * Long.BYTES;
    private static final int ALIGNMENT = 64;

    private final List<CallerStream> ports;
    private final List<Integer> scratch = new ArrayList<>();
    private final int end;

    WasmFrame(LoopNest nest) {
        ports = nest.ports();
        int next = aligned(scalar(nest.scalars()));
        for (ScratchStream stream : nest.scratch()) {
            scratch.add(next);
            next += aligned(stream.cell().bytes() * (stream.varies() ? nest.stripCells() : WasmModule.LANES));
        }
        end = next;
    }

    private static int aligned(int bytes) {
        return (bytes + ALIGNMENT - 1) & -ALIGNMENT;
    }

    boolean isScratch(int stream) {
        return stream >= ports.size();
    }

    boolean isRamp(int stream) {
        return !isScratch(stream) && ports.get(stream).role() == CallerStream.Role.RAMP;
    }

    int port(int stream) {
        return stream * PORT_BYTES;
    }

    int scalar(int number) {
        return port(ports.size()) + number * Long.BYTES;
    }

    int scratch(int stream) {
        return scratch.get(stream - ports.size());
    }

    int end() {
        return end;
    }
}
