package io.tilefuse.ogc.wmts;

import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.ogc.layer.Layer;
import io.tilefuse.views.maps.MapExtent;
import io.tilefuse.views.maps.TileGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A set that fits one layer. Its finest matrix has the layer's cells, and {@code LAYER_n} takes every nth of them. */
public record LayerMatrices(String name, String layer, MapExtent cells) implements TileMatrixSet {
    /**
     * WMTS can state only square pixels, so a client would draw oblong cells in the wrong places. It is offered a set
     * with this after its name instead.
     */
    private static final String SQUARE = ":square";

    /** Those that capabilities list: in the layer's own system, and in EPSG:4326. */
    public static List<LayerMatrices> offered(Layer layer, MapExtent inDegrees) {
        return systems(layer)
                .map(crs -> ReferenceSystems.same(crs, inDegrees.crs()) ? inDegrees : MapExtent.of(layer.globe(), crs))
                .map(cells -> cells.hasSquareCells()
                        ? new LayerMatrices(nameOf(layer, cells.crs()), layer.name(), cells)
                        : new LayerMatrices(nameOf(layer, cells.crs()) + SQUARE, layer.name(), cells.squared()))
                .toList();
    }

    static Optional<TileMatrixSet> named(String name, Layer layer) {
        return systems(layer)
                .filter(crs -> name.equals(nameOf(layer, crs)) || name.equals(nameOf(layer, crs) + SQUARE))
                .map(crs -> MapExtent.of(layer.globe(), crs))
                .<TileMatrixSet>map(
                        cells -> new LayerMatrices(name, layer.name(), name.endsWith(SQUARE) ? cells.squared() : cells))
                .findFirst();
    }

    private static Stream<Crs> systems(Layer layer) {
        return Stream.concat(
                layer.codedCrs().filter(own -> !ReferenceSystems.same(own, ReferenceSystems.WGS84)).stream(),
                Stream.of(ReferenceSystems.WGS84));
    }

    private static String nameOf(Layer layer, Crs crs) {
        return layer.name() + ":" + ReferenceSystems.describe(crs);
    }

    @Override
    public Crs crs() {
        return cells.crs();
    }

    /** Each is half as fine as the next, from the one that is a single tile. */
    @Override
    public List<TileMatrix> matrices() {
        List<TileMatrix> all = new ArrayList<>(List.of(matrix(1)));
        for (long step = 2; all.get(0).columns() * all.get(0).rows() > 1; step *= 2) {
            all.add(0, matrix(step));
        }
        return all;
    }

    /** Any step will do, since a service that moved here may have had others. */
    @Override
    public Optional<TileMatrix> matrix(String named) {
        if (named.equals(layer)) {
            return Optional.of(matrix(1));
        }
        String step = named.startsWith(layer + "_") ? named.substring(layer.length() + 1) : "";
        return step.matches("[1-9]\\d{0,8}") && Long.parseLong(step) <= Math.max(cells.columns(), cells.rows())
                ? Optional.of(matrix(Long.parseLong(step)))
                : Optional.empty();
    }

    private TileMatrix matrix(long step) {
        long width = (cells.columns() - 1) / step + 1;
        long height = (cells.rows() - 1) / step + 1;
        return new TileMatrix(
                step == 1 ? layer : layer + "_" + step,
                cells.cellWidth() * (double) step,
                cells.west(),
                cells.north(),
                (int) Math.min(TileGrid.SIDE, width),
                (int) Math.min(TileGrid.SIDE, height),
                (width - 1) / TileGrid.SIDE + 1,
                (height - 1) / TileGrid.SIDE + 1);
    }

    /** A coarse pixel shows the first of its cells, as {@code scale} and the overviews do. */
    @Override
    public MapGrid pixels(TileMatrix matrix, long column, long row) {
        double step = Math.rint(matrix.pixel() / cells.cellWidth());
        return MapGrid.of(
                new RegularNumbers(
                        cells.west() + ((double) column * TileGrid.SIDE * step + 0.5) * cells.cellWidth(),
                        step * cells.cellWidth(),
                        matrix.tileWidth()),
                new RegularNumbers(
                        cells.north() - ((double) row * TileGrid.SIDE * step + 0.5) * cells.cellHeight(),
                        -step * cells.cellHeight(),
                        matrix.tileHeight()),
                Optional.of(cells.crs()));
    }

    @Override
    public Optional<MapBounds> frame() {
        return Optional.of(cells.edges());
    }
}
