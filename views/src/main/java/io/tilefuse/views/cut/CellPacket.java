package io.tilefuse.views.cut;

import io.tilefuse.jit.wasm.WasmModule;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A tile's cells as a kernel wants them in its memory, so that a browser has only to copy them there.
 *
 * <p>The packet starts with little-endian ints: the rows, the columns, and for each input its offset in the packet and the
 * bytes from row to row. Those are 0 if all rows are equal, and only one is sent.
 */
final class CellPacket {
    private CellPacket() {}

    /** Of an input that does not vary along a row, only the first column is sent. */
    static void write(Domain shape, List<Channel> inputs, List<Boolean> varies, OutputStream out) throws IOException {
        int rows = (int) shape.extent(0);
        int columns = (int) shape.extent(1);
        ByteBuffer head =
                buffer(2 * Integer.BYTES * (1 + inputs.size())).putInt(rows).putInt(columns);
        List<ByteBuffer> parts = new ArrayList<>(List.of(head));
        int offset = head.capacity();
        for (int n = 0; n < inputs.size(); n++) {
            int cells = varies.get(n) ? columns : 1;
            int rowBytes = ((cells + WasmModule.LANES - 1) & -WasmModule.LANES)
                    * inputs.get(n).type().bytes();
            ByteBuffer part = buffer(rows * rowBytes);
            for (int row = 0; row < rows; row++) {
                inputs.get(n).writeTo(part.position(row * rowBytes), row * columns, cells);
            }
            int rest = part.capacity() - rowBytes;
            boolean repeats = part.slice(0, rest).equals(part.slice(rowBytes, rest));
            parts.add(repeats ? part.limit(rowBytes) : part);
            head.putInt(offset).putInt(repeats ? 0 : rowBytes);
            offset += part.limit();
        }
        for (ByteBuffer part : parts) {
            out.write(part.array(), part.arrayOffset(), part.limit());
        }
    }

    private static ByteBuffer buffer(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
