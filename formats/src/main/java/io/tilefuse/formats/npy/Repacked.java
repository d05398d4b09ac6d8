package io.tilefuse.formats.npy;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.HalfFloat;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.raw.Interleaving;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** NumPy's items as raw cells: little-endian, without padding, and with half-precision floats widened. */
final class Repacked implements Bytes {
    private final Bytes items;
    private final Dtype type;
    private final List<Atom> channels;
    private final int cellBytes;

    Repacked(Bytes items, Dtype type) {
        this.items = items;
        this.type = type;
        this.channels = type.cellType().channels();
        this.cellBytes = type.cellType().bytes();
    }

    @Override
    public long size() {
        return items.size() / type.itemBytes() * cellBytes;
    }

    @Override
    public void read(long position, ByteBuffer into) {
        int batch = Interleaving.batchCells(type.itemBytes());
        for (long at = position; into.hasRemaining(); ) {
            int skip = (int) (at % cellBytes);
            int cells = Math.min(batch, (skip + into.remaining() + cellBytes - 1) / cellBytes);
            int count = Math.min(into.remaining(), cells * cellBytes - skip);
            into.put(repack(at / cellBytes, cells), skip, count);
            at += count;
        }
    }

    private byte[] repack(long first, int cells) {
        ByteBuffer from = ByteBuffer.allocate(cells * type.itemBytes());
        items.read(first * type.itemBytes(), from);
        ByteBuffer to = ByteBuffer.allocate(cells * cellBytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int n = 0, offset = 0;
                n < channels.size();
                offset += channels.get(n++).bytes()) {
            Dtype.Part part = type.parts().get(n);
            from.order(part.bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            boolean half = part.bytes() < channels.get(n).bytes();
            for (int cell = 0; cell < cells; cell++) {
                int source = cell * type.itemBytes() + part.offset();
                int target = cell * cellBytes + offset;
                switch (half ? 0 : part.bytes()) {
                    case 0 -> to.putFloat(target, HalfFloat.widen(from.getShort(source)));
                    case 1 -> to.put(target, from.get(source));
                    case 2 -> to.putShort(target, from.getShort(source));
                    case 4 -> to.putInt(target, from.getInt(source));
                    default -> to.putLong(target, from.getLong(source));
                }
            }
        }
        return to.array();
    }
}
