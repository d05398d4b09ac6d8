package io.tilefuse.geometry.curvilinear;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.MeshWindow;
import io.tilefuse.model.mesh.SpherePoint;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Finds the cells of a curvilinear grid near a place. Cells that are neighbours in the array are mostly so on the globe, so
 * nothing needs sorting: it is a pyramid of caps, each around four of the level below, and at the bottom around a block of
 * four by four cells. Making it is one pass over the degrees, with sines only for each block. Thread-safe.
 */
final class MeshIndex {
    private static final int BLOCK = 4;

    /** Where cells lack neighbours, their corners lie beyond all the centres. */
    private static final double LOOSE = 3;

    /** For the margin within which a cell may hold a point. */
    private static final double TIGHT = 1.1;

    /** @param caps x, y, z and the radius of each in turn. The radius is NaN if there is no cell in it */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Level(int rows, int columns, double[] caps) {
        Level(int rows, int columns) {
            this(rows, columns, new double[4 * rows * columns]);
        }

        SphereCap get(int row, int column) {
            int at = 4 * (row * columns + column);
            return new SphereCap(new SpherePoint(caps[at], caps[at + 1], caps[at + 2]), caps[at + 3]);
        }

        void set(int row, int column, SphereCap cap) {
            int at = 4 * (row * columns + column);
            caps[at] = cap.centre().x();
            caps[at + 1] = cap.centre().y();
            caps[at + 2] = cap.centre().z();
            caps[at + 3] = cap.radius();
        }
    }

    private static final SphereCap NOTHING = new SphereCap(new SpherePoint(0, 0, 1), Double.NaN);

    private final MeshWindow window;
    private final List<Level> levels = new ArrayList<>();

    MeshIndex(MeshWindow window, MeshPlaces centres, List<Degrees> corners) {
        this.window = window;
        Level blocks = new Level((window.rows() - 1) / BLOCK + 1, (window.columns() - 1) / BLOCK + 1);
        List<BlockLines> columns = IntStream.range(0, blocks.columns)
                .mapToObj(block -> BlockLines.of(block, window.columns(), window::column))
                .toList();
        for (int row = 0; row < blocks.rows; row++) {
            StopSignal.check();
            BlockLines rows = BlockLines.of(row, window.rows(), window::row);
            for (int column = 0; column < blocks.columns; column++) {
                blocks.set(row, column, capOf(rows, columns.get(column), centres, corners));
            }
        }
        for (Level level = blocks; ; level = above(level)) {
            levels.add(level);
            if (level.rows * level.columns == 1) {
                break;
            }
        }
    }

    /** The mesh's rows or columns that a block has, without and with their neighbours. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record BlockLines(int[] own, int[] around) {
        static BlockLines of(int block, int count, IntUnaryOperator line) {
            int[] own = IntStream.range(block * BLOCK, Math.min(count, block * BLOCK + BLOCK))
                    .map(line)
                    .toArray();
            return new BlockLines(
                    own,
                    IntStream.of(own)
                            .flatMap(n -> IntStream.of(n - 1, n, n + 1))
                            .distinct()
                            .toArray());
        }
    }

    private static SphereCap capOf(BlockLines rows, BlockLines columns, MeshPlaces centres, List<Degrees> corners) {
        MeshOutline mesh = centres.outline();
        DegreeBox box = new DegreeBox();
        boolean isComplete = true;
        for (int row : rows.around) {
            for (int column : columns.around) {
                int cell = row * mesh.columns() + column;
                if (row >= 0 && row < mesh.rows() && column >= 0 && column < mesh.columns() && centres.has(cell)) {
                    box.add(centres.longitudes().get(cell), centres.latitudes().get(cell));
                } else {
                    isComplete = false;
                }
            }
        }
        for (int n = 0; !corners.isEmpty() && n < rows.own.length; n++) {
            for (int column : columns.own) {
                int first = (rows.own[n] * mesh.columns() + column) * MeshPart.CORNERS;
                for (int corner = first; corner < first + MeshPart.CORNERS; corner++) {
                    box.add(corners.get(0).get(corner), corners.get(1).get(corner));
                }
            }
        }
        return box.south > box.north
                ? NOTHING
                : SphereCap.ofBox(box.first + box.west, box.first + box.east, box.south, box.north)
                        .grown(isComplete ? TIGHT : LOOSE);
    }

    /** Its longitudes count from the first that it was given. */
    private static final class DegreeBox {
        private double first;
        private double west;
        private double east;
        private double south = Double.POSITIVE_INFINITY;
        private double north = Double.NEGATIVE_INFINITY;

        void add(double longitude, double latitude) {
            if (MeshPlaces.isPlace(longitude, latitude)) {
                first = south > north ? longitude : first;
                double along = MeshPlaces.shortWay(longitude - first);
                west = along < west ? along : west;
                east = along > east ? along : east;
                south = latitude < south ? latitude : south;
                north = latitude > north ? latitude : north;
            }
        }
    }

    private static Level above(Level below) {
        Level level = new Level((below.rows + 1) / 2, (below.columns + 1) / 2);
        List<SphereCap> held = new ArrayList<>();
        for (int n = 0; n < level.rows * level.columns; n++) {
            held.clear();
            for (int quarter = 0; quarter < 4; quarter++) {
                int row = n / level.columns * 2 + quarter / 2;
                int column = n % level.columns * 2 + quarter % 2;
                if (row < below.rows
                        && column < below.columns
                        && !Double.isNaN(below.get(row, column).radius())) {
                    held.add(below.get(row, column));
                }
            }
            level.set(n / level.columns, n % level.columns, held.isEmpty() ? NOTHING : around(held));
        }
        return level;
    }

    /** Its centre may lie below the surface, which does no harm. */
    private static SphereCap around(List<SphereCap> caps) {
        SpherePoint centre = caps.stream()
                .map(SphereCap::centre)
                .reduce(SpherePoint::plus)
                .orElseThrow()
                .times(1.0 / caps.size());
        return new SphereCap(
                centre,
                caps.stream()
                        .mapToDouble(cap -> cap.centre().distance(centre) + cap.radius())
                        .max()
                        .orElseThrow());
    }

    /** Hands over the number of each cell that may meet a cap, and of some more, always in the same order. */
    void search(SphereCap wanted, IntConsumer cells) {
        search(levels.size() - 1, 0, 0, wanted, cells);
    }

    private void search(int height, int row, int column, SphereCap wanted, IntConsumer cells) {
        Level level = levels.get(height);
        if (row >= level.rows
                || column >= level.columns
                || !level.get(row, column).meets(wanted)) {
            return;
        }
        if (height > 0) {
            for (int quarter = 0; quarter < 4; quarter++) {
                search(height - 1, 2 * row + quarter / 2, 2 * column + quarter % 2, wanted, cells);
            }
            return;
        }
        for (int down = row * BLOCK; down < Math.min(window.rows(), row * BLOCK + BLOCK); down++) {
            for (int across = column * BLOCK; across < Math.min(window.columns(), column * BLOCK + BLOCK); across++) {
                cells.accept(down * window.columns() + across);
            }
        }
    }
}
