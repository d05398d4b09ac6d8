package io.tilefuse.formats.grib.packing;

import io.tilefuse.formats.cells.ChunkedArray;
import io.tilefuse.formats.compression.ScratchArrays;
import io.tilefuse.formats.io.Bytes;
import io.tilefuse.model.tile.Channel;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Brings the packed bytes of a field into memory. */
final class DataSections {
    private DataSections() {}

    /** Lends them to a reader, in an array that may be longer. */
    static Channel read(Bytes data, Function<byte[], Channel> reader) {
        if (data.size() > ChunkedArray.MOST_CHUNK_BYTES) {
            throw ChunkedArray.tooLarge(new long[] {data.size()});
        }
        int length = (int) data.size();
        return ScratchArrays.lend(length, bytes -> {
            data.read(0, ByteBuffer.wrap(bytes, 0, length));
            return reader.apply(bytes);
        });
    }
}
