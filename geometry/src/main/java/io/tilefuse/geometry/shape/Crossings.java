package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;
import java.util.BitSet;

/**
 * The even-odd rule in one window: a point is inside a closed chain if an odd number of edges cross its row before it.
 *
 * <p>An edge crosses the rows from its lesser one up to, but not including, its greater one. Each crossing flips the bit
 * of the first cell at or after it, so nothing is sorted, and the bits that stay set start and end the spans. Any part of
 * the chain that passes wholly before the window crosses just the rows between its two ends an odd number of times,
 * however it winds. It is therefore noted by its ends alone, and a window costs only the edges that come near it.
 */
final class Crossings {
    private final Vertices vertices;
    private final Domain window;
    private final int width;
    private final int height;
    private final long[] cellFlips;

    /** Whether a row starts on the other side of the chain than the row before it. */
    private final boolean[] rowFlips;

    Crossings(EdgeChain closed, Domain window) {
        this.vertices = closed.vertices();
        this.window = window;
        this.height = (int) window.extent(0);
        this.width = (int) window.extent(1);
        this.cellFlips = new long[(int) (window.cells() / Long.SIZE) + 1];
        this.rowFlips = new boolean[height + 1];
        add(closed.edges());
    }

    boolean isFirstCellInside() {
        return rowFlips[0] != ((cellFlips[0] & 1) != 0);
    }

    /** Gives the cells inside a value. One exactly on an edge may count as inside or not. */
    void fill(MaskWindow canvas, boolean value) {
        BitSet flips = BitSet.valueOf(cellFlips);
        int next = flips.nextSetBit(0);
        boolean startsInside = false;
        for (int row = 0; row < height; row++) {
            startsInside ^= rowFlips[row];
            boolean inside = startsInside;
            int from = 0;
            for (; next >= 0 && next < (row + 1) * width; next = flips.nextSetBit(next + 1)) {
                int column = next - row * width;
                if (inside) {
                    canvas.fill(window.lo(0) + row, window.lo(1) + from, column - from, value);
                }
                inside = !inside;
                from = column;
            }
            if (inside) {
                canvas.fill(window.lo(0) + row, window.lo(1) + from, width - from, value);
            }
        }
    }

    private void add(BoxHierarchy part) {
        if (part.box().hi(1) < window.lo(1)) {
            passBefore(part.first(), part.end());
        } else if (part.box().intersects(window)) {
            if (part.halves().isEmpty()) {
                for (int edge = part.first(); edge < part.end(); edge++) {
                    boolean descends = vertices.coordinate(edge, 0) < vertices.coordinate(edge + 1, 0);
                    addEdge(descends ? edge : edge + 1, descends ? edge + 1 : edge);
                }
            } else {
                part.halves().forEach(this::add);
            }
        }
    }

    private void addEdge(int top, int bottom) {
        int first = rowOf(top);
        int end = rowOf(bottom);
        if (first == end) {
            return;
        }
        long firstColumn = crossing(top, bottom, first);
        long lastColumn = crossing(top, bottom, end - 1);
        if (Math.max(firstColumn, lastColumn) <= 0) {
            passBefore(top, bottom);
        } else if (Math.min(firstColumn, lastColumn) < width) {
            for (int row = first; row < end; row++) {
                long column = Math.max(0, crossing(top, bottom, row));
                if (column < width) {
                    int cell = row * width + (int) column;
                    cellFlips[cell / Long.SIZE] ^= 1L << cell;
                }
            }
        }
    }

    private void passBefore(int fromVertex, int toVertex) {
        rowFlips[rowOf(fromVertex)] ^= true;
        rowFlips[rowOf(toVertex)] ^= true;
    }

    /** The first column at or after the place where an edge crosses a row. Both count from the window's corner. */
    private long crossing(int top, int bottom, int row) {
        long down = vertices.coordinate(bottom, 0) - vertices.coordinate(top, 0);
        long across = vertices.coordinate(bottom, 1) - vertices.coordinate(top, 1);
        long travelled = window.lo(0) + row - vertices.coordinate(top, 0);
        return vertices.coordinate(top, 1) - window.lo(1) - Math.floorDiv(-travelled * across, down);
    }

    /** A vertex's row in the window: 0 for all before it, and the height for all after it. */
    private int rowOf(int vertex) {
        return (int) Math.max(0, Math.min(height, vertices.coordinate(vertex, 0) - window.lo(0)));
    }
}
