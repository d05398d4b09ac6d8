package io.tilefuse.binder.map;

import io.tilefuse.geometry.curvilinear.FigureOnMesh;
import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.geometry.curvilinear.SphereCap;
import io.tilefuse.geometry.feature.Figure;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** Finds the cells of a curvilinear grid that figures in longitude and latitude cover, by the rules of {@link Coverage}. */
public record MeshCoverage(MeshCells cells) {
    /** A share this far below a zone's greatest is what rounding leaves where an edge runs along a cell's. */
    private static final double SLIVER = 1e-9;

    /** A cell that is touched counts in full, so that also passes over what corners bring that were rounded to floats. */
    private static final double WIDE_SLIVER = 1e-4;

    /** In order, and apart from each other. */
    public List<SharedRun> whole(List<Figure> figures, boolean touched) {
        IntStream.Builder covered = IntStream.builder();
        for (Figure figure : placed(figures)) {
            if (touched && figure.isArea()) {
                shares(List.of(figure), WIDE_SLIVER).keySet().forEach(covered::add);
            } else {
                new FigureOnMesh(cells, figure).forEachCovered(covered::add);
            }
        }
        return runs(covered.build().sorted().toArray(), cell -> 1);
    }

    /** Each cell with the share of it that the polygons cover. */
    public List<SharedRun> shared(List<Figure> figures) {
        Map<Integer, Double> shares = shares(placed(figures), SLIVER);
        return runs(
                shares.keySet().stream().mapToInt(cell -> cell).sorted().toArray(),
                cell -> Math.min(1, shares.getOrDefault(cell, 0.0)));
    }

    /** The cells whose centres lie in a box, ends included. It goes east from its western edge. */
    public List<SharedRun> inBox(double west, double east, double south, double north) {
        double width = east >= west ? east - west : east - west + Axis.TURN * Math.ceil((west - east) / Axis.TURN);
        IntStream.Builder covered = IntStream.builder();
        cells.forEachNear(SphereCap.ofBox(west, west + width, Math.max(-90, south), Math.min(90, north)), cell -> {
            // A float stands for the decimal that it prints as, which is what a query will write.
            double latitude = cells.latitude(cell);
            double slack = Math.ulp((float) cells.longitude(cell)) / 2;
            double along = cells.longitude(cell) + slack - west;
            if (Math.abs(latitude - Math.max(south, Math.min(north, latitude))) <= Math.ulp((float) latitude) / 2
                    && along - Axis.TURN * Math.floor(along / Axis.TURN) <= width + 2 * slack
                    && cells.counts(cell)) {
                covered.add(cell);
            }
        });
        return runs(covered.build().sorted().toArray(), cell -> 1);
    }

    private Map<Integer, Double> shares(List<Figure> figures, double sliver) {
        Map<Integer, Double> shares = new HashMap<>();
        figures.stream()
                .filter(Figure::isArea)
                .forEach(polygon -> new FigureOnMesh(cells, polygon)
                        .forEachShare((cell, share) -> shares.merge(cell, share, Double::sum)));
        double least = Math.max(
                1e-12,
                sliver
                        * shares.values().stream()
                                .mapToDouble(share -> share)
                                .max()
                                .orElse(0));
        shares.values().removeIf(share -> share < least);
        return shares;
    }

    private static List<Figure> placed(List<Figure> figures) {
        List<Figure> placed = figures.stream()
                .filter(figure -> figure.bounds(0).getCount() > 0)
                .toList();
        placed.forEach(figure -> Coverage.requireLongitudes(figure.bounds(0)));
        return placed;
    }

    private List<SharedRun> runs(int[] inOrder, IntToDoubleFunction shares) {
        int width = cells.window().columns();
        List<SharedRun> runs = new ArrayList<>();
        for (int first = 0, last = 0; first < inOrder.length; first = ++last) {
            int row = inOrder[first] / width;
            double share = shares.applyAsDouble(inOrder[first]);
            while (last + 1 < inOrder.length
                    && inOrder[last + 1] <= inOrder[last] + 1
                    && inOrder[last + 1] / width == row
                    && shares.applyAsDouble(inOrder[last + 1]) == share) {
                last++;
            }
            runs.add(new SharedRun(row, inOrder[first] % width, inOrder[last] % width, share));
            Coverage.requireFew(runs.size());
        }
        return runs;
    }

    /** A bool for each row and column of the grid, which is true in the runs. */
    public TiledArray mask(List<SharedRun> runs) {
        return Coverage.mask(
                runs.stream()
                        .map(run -> new RowRun(run.row(), run.lo(), run.hi()))
                        .toList(),
                Domain.ofExtents(cells.window().rows(), cells.window().columns()));
    }
}
