package io.tilefuse.formats.hdf5;

import io.tilefuse.formats.compression.Shuffles;
import io.tilefuse.model.space.Domain;
import java.nio.ByteBuffer;
import java.util.Optional;

/** The elements of a dataset in boxes of one size, whichever way the file lays them out. */
interface DatasetBlocks {
    /** The extents of a box. */
    long[] extents();

    /**
     * The elements of one box, or none if it was never written.
     *
     * @param box the part of it that lies in the dataset
     */
    Optional<Block> read(long[] index, Domain box);

    /**
     * Elements that fill a box.
     *
     * @param shuffled whether the buffer is a whole array, with the first bytes of all elements first, and so on
     */
    record Block(ByteBuffer bytes, Domain box, boolean shuffled) {
        ByteBuffer elements() {
            return shuffled
                    ? ByteBuffer.wrap(Shuffles.ofBytes(bytes.array(), (int) (bytes.capacity() / box.cells())))
                    : bytes;
        }
    }
}
