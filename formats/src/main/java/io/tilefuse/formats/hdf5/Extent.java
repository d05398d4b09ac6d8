package io.tilefuse.formats.hdf5;

import io.jhdf.object.message.DataSpace;

/**
 * A dataset's dataspace.
 *
 * @param greatest to which each axis may grow, or -1 if there is no limit
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never changed.
record Extent(long[] current, long[] greatest) {
    static Extent of(CheckedStorage storage, Header dataset) {
        DataSpace space = DataSpace.readDataSpace(dataset.get(MessageType.DATASPACE), storage.getSuperblock());
        Extent extent = new Extent(space.getDimensionsAsLong(), space.getMaxSizes());
        for (int axis = 0; axis < extent.rank(); axis++) {
            if (extent.current[axis] < 0
                    || (!extent.isUnlimited(axis) && extent.current[axis] > extent.greatest[axis])) {
                throw CheckedStorage.damaged("a dataset is larger than it may be");
            }
        }
        return extent;
    }

    int rank() {
        return current.length;
    }

    boolean isUnlimited(int axis) {
        return greatest[axis] < 0;
    }
}
