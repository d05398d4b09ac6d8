package io.tilefuse.model.array;

import io.tilefuse.api.FileAccess;
import java.io.Serializable;

/**
 * Plain data by which another process opens a part of an {@link ArraySource}, such as the names and stamps of the files
 * under a region. It travels with each parcel of tasks, so it should be small, and it holds no credentials.
 */
public interface SourceAddress extends Serializable {
    /**
     * An array with the source's domain and grid, and with the same tiles and cells within the region.
     *
     * @param access what the statement may read, which also holds for links and redirects that are met there
     * @throws io.tilefuse.api.RasqlException here or when a tile is loaded, if a file is missing or has another stamp.
     *     The message names the file
     */
    Opened open(FileAccess access);

    /** A source, and what releases its files once it has been read. */
    record Opened(ArraySource source, Runnable release) {}
}
