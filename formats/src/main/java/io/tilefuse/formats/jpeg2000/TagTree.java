package io.tilefuse.formats.jpeg2000;

import java.util.Arrays;

/**
 * A number for each code block of a precinct, which packets reveal bit by bit. Each node is the least of the four below
 * it, and is coded as a zero for each step by which it exceeds its parent, and then a one.
 */
final class TagTree {
    private final int columns;
    private final int height;

    /** By their height: twice the least that each node can be, and one more once that is known to be it. */
    private final int[][] nodes;

    TagTree(int rows, int columns) {
        this.columns = columns;
        height = Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(1, Math.max(rows, columns)) - 1);
        nodes = new int[height + 1][];
        Arrays.setAll(nodes, level -> new int[(((rows - 1) >> level) + 1) * (((columns - 1) >> level) + 1)]);
    }

    /** The number of a block if it is below a limit, and otherwise no less than the limit. */
    int read(StuffedBits input, int block, int limit) {
        int least = 0;
        for (int level = height; level >= 0; level--) {
            int at = ((block / columns) >> level) * (((columns - 1) >> level) + 1) + ((block % columns) >> level);
            int known = nodes[level][at] & 1;
            least = Math.max(least, nodes[level][at] >> 1);
            while (known == 0 && least < limit) {
                known = input.bit();
                least += 1 - known;
            }
            nodes[level][at] = 2 * least + known;
        }
        return least;
    }
}
