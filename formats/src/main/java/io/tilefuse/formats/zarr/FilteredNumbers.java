package io.tilefuse.formats.zarr;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.compression.Unpacking;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.formats.npy.Dtype;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** The type of the numbers on one side of a filter. */
record FilteredNumbers(Dtype type) {
    static FilteredNumbers of(JsonPlace name) {
        Dtype type = ItemType.numbers(name, false);
        if (!(type.cellType() instanceof Atom atom) || atom.bytes() != type.itemBytes()) {
            throw name.unsupported();
        }
        return new FilteredNumbers(type);
    }

    Atom atom() {
        return (Atom) type.cellType();
    }

    Channel read(byte[] bytes, int mostCells) {
        int cells = bytes.length / type.itemBytes();
        if (cells == 0 || bytes.length % type.itemBytes() != 0) {
            throw Unpacking.damaged("it ends inside a number");
        }
        if (cells > mostCells) {
            throw Unpacking.damaged("it holds more than " + mostCells + " numbers");
        }
        Domain line = Domain.ofExtents(cells);
        return Tiles.gather(type.over(Bytes.of(bytes), line), line).channel(0);
    }

    byte[] write(Channel numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length() * type.itemBytes());
        numbers.writeTo(
                bytes.order(type.parts().get(0).bigEndian() ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN),
                0,
                numbers.length());
        return bytes.array();
    }
}
