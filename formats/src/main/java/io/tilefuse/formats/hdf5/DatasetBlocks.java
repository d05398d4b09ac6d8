package io.tilefuse.formats.hdf5;

import io.tilefuse.formats.compression.Shuffles;
import io.tilefuse.model.space.Domain;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;

/** The elements of a dataset in boxes of one size, whichever way the file lays them out. */
interface DatasetBlocks {
    /** The extents of a box. */
    long[] extents();

    /**
     * What is made of the elements of one box, which last only meanwhile. Empty if it was never written.
     *
     * @param box the part of it that lies in the dataset
     */
    <T> Optional<T> read(long[] index, Domain box, Function<Block, T> reader);

    /**
     * Elements that fill a box.
     *
     * @param shuffled whether the buffer is the start of an array, with the first bytes of all elements first, and so on
     */
    record Block(ByteBuffer bytes, Domain box, boolean shuffled) {
        ByteBuffer elements() {
            if (!shuffled) {
                return bytes;
            }
            byte[] planes = new byte[bytes.limit()];
            bytes.get(0, planes);
            return ByteBuffer.wrap(Shuffles.ofBytes(planes, (int) (planes.length / box.cells())));
        }
    }
}
