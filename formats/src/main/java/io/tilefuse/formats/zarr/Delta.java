package io.tilefuse.formats.zarr;

import io.tilefuse.formats.Bytes;
import io.tilefuse.formats.cells.Tiles;
import io.tilefuse.formats.npy.Dtype;
import io.tilefuse.model.Atom;
import io.tilefuse.model.Channel;
import io.tilefuse.model.Domain;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Undoes the filter that keeps each number's difference from the one before it, perhaps in a narrower type. */
final class Delta implements Codec {
    private final Dtype values;
    private final Dtype differences;

    Delta(Node settings) {
        this.values = number(settings.get("dtype"));
        this.differences = settings.get("astype").exists() ? number(settings.get("astype")) : values;
        if (isFloating(values) != isFloating(differences)) {
            throw settings.unsupported();
        }
    }

    @Override
    public byte[] decode(byte[] coded, int mostBytes) {
        int cells = coded.length / differences.itemBytes();
        if (cells == 0 || coded.length % differences.itemBytes() != 0) {
            throw Codec.damaged("its differences end early");
        }
        if (cells > mostBytes / values.itemBytes()) {
            throw Codec.tooLong(mostBytes);
        }
        Domain line = Domain.ofExtents(cells);
        Channel steps =
                Tiles.gather(differences.over(Bytes.of(coded), line), line).channel(0);
        Channel sums = Channel.allocate((Atom) values.cellType(), cells);
        sums.set(0, steps.get(0));
        for (int cell = 1; cell < cells; cell++) {
            long sum = sums.get(cell - 1);
            long step = steps.get(cell);
            sums.set(
                    cell,
                    sums.type().isFloating()
                            ? Double.doubleToRawLongBits(Double.longBitsToDouble(sum) + Double.longBitsToDouble(step))
                            : sum + step);
        }
        ByteBuffer plain = ByteBuffer.allocate(cells * values.itemBytes());
        sums.writeTo(
                plain.order(values.parts().get(0).bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN),
                0,
                cells);
        return plain.array();
    }

    private static boolean isFloating(Dtype type) {
        return ((Atom) type.cellType()).isFloating();
    }

    private static Dtype number(Node name) {
        Dtype type = ItemType.numbers(name, false);
        if (!(type.cellType() instanceof Atom atom) || atom.bytes() != type.itemBytes()) {
            throw name.unsupported();
        }
        return type;
    }
}
