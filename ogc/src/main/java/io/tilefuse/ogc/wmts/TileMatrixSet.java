package io.tilefuse.ogc.wmts;

import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.model.axes.Crs;
import java.util.List;
import java.util.Optional;

/** A way to cut a map into tiles, at several scales. */
public sealed interface TileMatrixSet permits LayerMatrices, WebMercatorQuad {
    String name();

    Crs crs();

    /** The coarsest first. */
    List<TileMatrix> matrices();

    default Optional<TileMatrix> matrix(String name) {
        return matrices().stream().filter(matrix -> matrix.name().equals(name)).findFirst();
    }

    /** The points that a tile's pixels show. */
    MapGrid pixels(TileMatrix matrix, long column, long row);

    /** Beyond this a tile is only padded. */
    Optional<MapBounds> frame();
}
