package io.tilefuse.storage.entry;

/**
 * All that need be kept to have one version of a tree.
 *
 * @param size the number of leaves
 */
public record TreeRoot(long page, long size) {
    public static final TreeRoot EMPTY = new TreeRoot(0, 0);

    public boolean isEmpty() {
        return size == 0;
    }
}
