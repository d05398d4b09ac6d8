package io.tilefuse.storage.h2;

import org.h2.mvstore.Chunk;

/**
 * One state of H2's file, named by the chunk that has its root. A chunk is what H2 writes at once: the pages that have
 * changed, and a list of the older chunks that are still needed.
 *
 * @param block where the chunk begins
 * @param time when it was written, which tells it from its namesake in another file
 */
record Checkpoint(int chunk, long block, long version, long time) {
    static Checkpoint at(Chunk<?> last) {
        return new Checkpoint(last.id, last.block, last.version, last.time);
    }
}
