package io.tilefuse.binder.map;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.geometry.curvilinear.MeshCells;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.MeshPlaces;
import io.tilefuse.model.mesh.MeshWindow;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.type.NullSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a curvilinear grid tells of each of its cells, as arrays on the axes that lie on it. */
public record MeshValues(BoundCells array, MeshAxes axes) {
    public static Optional<MeshValues> of(BoundCells array) {
        return MeshAxes.of(array.meanings()).map(axes -> new MeshValues(array, axes));
    }

    /** In square metres. A cell that has no place, or that repeats another, has none. */
    public BoundCells areas() {
        MeshCells cells = MeshCells.of(axes.window());
        return table(cell -> cells.counts(cell) ? cells.cell(cell).area() * CellAreas.RADIUS * CellAreas.RADIUS : 0)
                .blocking();
    }

    /** The longitudes or the latitudes. They are NaN for a cell that has no place. */
    public BoundCells degrees(boolean longitudes) {
        MeshWindow window = axes.window();
        MeshPlaces places = window.mesh().centres();
        Degrees wanted = longitudes ? places.longitudes() : places.latitudes();
        return table(cell -> places.has(window.cell(cell)) ? wanted.get(window.cell(cell)) : Double.NaN);
    }

    private BoundCells table(IntToDoubleFunction ofCell) {
        int width = axes.window().columns();
        TiledArray values = new PaintedArray(
                Atom.DOUBLE,
                Domain.ofExtents(axes.window().rows(), width),
                (box, tile) -> Arrays.setAll(
                        (double[]) tile.channel(0).values(),
                        n -> ofCell.applyAsDouble(
                                (int) ((box.lo(0) + n / box.extent(1)) * width + box.lo(1) + n % box.extent(1)))));
        List<Integer> own = IntStream.of(axes.x(), axes.y())
                .filter(n -> n >= 0)
                .sorted()
                .boxed()
                .toList();
        return BoundCells.tabulate(
                own.stream().map(array.axes()::get).toList(),
                place -> Cell.read(
                        values,
                        Stream.of(axes.y(), axes.x())
                                .<Expr>map(n -> n < 0 ? Constant.index(0) : place.get(own.indexOf(n)))
                                .toList(),
                        NullSet.NONE));
    }
}
