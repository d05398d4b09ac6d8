package io.tilefuse.storage.index;

/**
 * All that need be kept to have one version of a tree.
 *
 * @param size the number of leaves
 */
public record Root(long page, long size) {
    public static final Root EMPTY = new Root(0, 0);

    boolean isEmpty() {
        return size == 0;
    }
}
