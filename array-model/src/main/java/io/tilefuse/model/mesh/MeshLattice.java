package io.tilefuse.model.mesh;

import java.util.function.IntBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells which cell of a mesh lies beside which. A file does not say whether its grid closes round the globe or is folded at
 * the top. So past an edge, the few cells that would come next in such a grid are tried, and one counts if it lies about where
 * the row or column was heading. Thread-safe.
 */
public final class MeshLattice {
    /** How far a cell past an edge may be from where it was expected, as a share of a step. */
    private static final double STRAY = 0.5;

    /** So many rows or columns may come again at the other edge, or beyond a fold. */
    public static final int HALO = 4;

    private static final int MOST_KEPT = 1 << 15;

    private record Placed(int cell, SpherePoint point) {}

    private final MeshPlaces places;
    private final int rows;
    private final int columns;

    /** Sines are slow, and each centre is wanted by nine cells. Entries are immutable, so threads may race. */
    private final @Nullable Placed[] recent;

    public MeshLattice(MeshPlaces places) {
        this.places = places;
        this.rows = places.outline().rows();
        this.columns = places.outline().columns();
        this.recent = new Placed[Math.min(MOST_KEPT, rows * columns)];
    }

    public MeshPlaces places() {
        return places;
    }

    public SpherePoint point(int cell) {
        Placed known = recent[cell % recent.length];
        if (known == null || known.cell != cell) {
            known = new Placed(cell, places.point(cell));
            recent[cell % recent.length] = known;
        }
        return known.point;
    }

    /** The cell at a row and a column, which may be one past an edge. It is -1 if there is none, or if it has no place. */
    public int cellAt(int row, int column) {
        int nearRow = Math.max(0, Math.min(rows - 1, row));
        int nearColumn = Math.max(0, Math.min(columns - 1, column));
        int edge = nearRow * columns + nearColumn;
        if (!places.has(edge)) {
            return -1;
        }
        if (row != nearRow && column != nearColumn) {
            int round = cellAt(nearRow, column);
            return round < 0 ? -1 : cellAt(row, round % columns);
        }
        return row == nearRow && column == nearColumn
                ? edge
                : past(nearRow, nearColumn, row - nearRow, column - nearColumn);
    }

    private int past(int row, int column, int down, int across) {
        int inner = inside(row - down, column - across);
        if (inner < 0) {
            return -1;
        }
        SpherePoint edge = point(row * columns + column);
        SpherePoint expected = edge.beyond(point(inner));
        double least = STRAY * edge.distance(point(inner));
        int found = -1;
        for (int depth = 0; depth <= HALO; depth++) {
            for (int cell : down == 0
                    ? candidates(column, across, depth, columns, row, rows, (line, along) -> inside(along, line))
                    : candidates(row, down, depth, rows, column, columns, this::inside)) {
                double off = cell < 0 ? least : point(cell).distance(expected);
                if (off < least) {
                    least = off;
                    found = cell;
                }
            }
        }
        return found;
    }

    /** The cell so deep in the other edge, and those as deep in this edge if it is folded about a cell or between two. */
    private static int[] candidates(
            int line, int outwards, int depth, int lines, int along, int length, IntBinaryOperator cell) {
        int folded = line - outwards * depth;
        int mirrored = length - 1 - along;
        return new int[] {
            cell.applyAsInt(lines - 1 - line + outwards * depth, along),
            cell.applyAsInt(folded, mirrored),
            cell.applyAsInt(folded, (mirrored + 1) % length),
            cell.applyAsInt(folded, (mirrored + length - 1) % length)
        };
    }

    private int inside(int row, int column) {
        boolean within = row >= 0 && row < rows && column >= 0 && column < columns;
        return within && places.has(row * columns + column) ? row * columns + column : -1;
    }
}
