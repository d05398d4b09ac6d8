package io.tilefuse.formats.contract;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshSource;
import java.util.List;
import java.util.function.Function;

/**
 * One variable of a file.
 *
 * @param cells in the file's axis order, from index 0. Their grid is the file's own chunks
 * @param unpacked whether a scale or an offset was applied to them
 */
public record Dataset(TiledArray cells, Metadata metadata, boolean unpacked) {
    public Dataset(TiledArray cells, Metadata metadata) {
        this(cells, metadata, false);
    }

    /** With the numbers of its curvilinear grid, if it has one, from another source. */
    public Dataset withMeshFrom(Function<Mesh, MeshSource> source) {
        List<Axis> axes = metadata.axes();
        return MeshAxes.of(axes)
                .map(on -> on.on(
                        new Mesh(
                                on.window().mesh().outline(),
                                source.apply(on.window().mesh())),
                        axes))
                .map(placed -> new Dataset(cells, metadata.withAxes(placed), unpacked))
                .orElse(this);
    }
}
