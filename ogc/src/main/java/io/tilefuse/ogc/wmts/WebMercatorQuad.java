package io.tilefuse.ogc.wmts;

import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.views.maps.TileGrid;
import io.tilefuse.views.maps.WebMercator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** The set of web maps, whose tiles are the XYZ tiles. */
public record WebMercatorQuad() implements TileMatrixSet {
    public static final String NAME = "WebMercatorQuad";

    /** The metres from the middle of the map to each edge. */
    public static final double REACH = Math.PI * WebMercator.RADIUS;

    private static final int DEEPEST = 24;
    private static final List<TileMatrix> MATRICES = IntStream.rangeClosed(0, DEEPEST)
            .mapToObj(level -> new TileMatrix(
                    Integer.toString(level),
                    Math.scalb(2 * REACH / TileGrid.SIDE, -level),
                    -REACH,
                    REACH,
                    TileGrid.SIDE,
                    TileGrid.SIDE,
                    1L << level,
                    1L << level))
            .toList();

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Crs crs() {
        return ReferenceSystems.ofCode(WebMercator.EPSG);
    }

    @Override
    public List<TileMatrix> matrices() {
        return MATRICES;
    }

    @Override
    public MapGrid pixels(TileMatrix matrix, long column, long row) {
        return WebMercator.pixels(Integer.parseInt(matrix.name()), column, row);
    }

    @Override
    public Optional<MapBounds> frame() {
        return Optional.empty();
    }
}
