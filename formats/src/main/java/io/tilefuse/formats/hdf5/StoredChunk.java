package io.tilefuse.formats.hdf5;

/**
 * Where a chunk lies in the file.
 *
 * @param skippedFilters a bit for each filter that it did not go through
 */
record StoredChunk(long address, long bytes, int skippedFilters) {}
