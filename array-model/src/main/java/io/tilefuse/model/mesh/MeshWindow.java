package io.tilefuse.model.mesh;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Some rows and some columns of a mesh, in any order. Its own cells are numbered row by row. */
public final class MeshWindow implements Serializable {
    private static final long serialVersionUID = 1;

    private final Mesh mesh;
    private final int[] rows;
    private final int[] columns;

    /** The arrays are not copied. */
    public MeshWindow(Mesh mesh, int[] rows, int[] columns) {
        this.mesh = mesh;
        this.rows = rows;
        this.columns = columns;
    }

    public Mesh mesh() {
        return mesh;
    }

    public int rows() {
        return rows.length;
    }

    public int columns() {
        return columns.length;
    }

    /** The mesh's number for a row of the window. */
    public int row(int own) {
        return rows[own];
    }

    public int column(int own) {
        return columns[own];
    }

    /** The mesh's number for a cell of the window. */
    public int cell(int own) {
        return rows[own / columns.length] * mesh.outline().columns() + columns[own % columns.length];
    }

    /** Its cells as a mesh of their own. Those that lose their neighbours get corners, and so keep their size. */
    public Mesh cut() {
        MeshOutline whole = mesh.outline();
        if (isWhole(rows, whole.rows()) && isWhole(columns, whole.columns())) {
            return mesh;
        }
        return cut(whole.hasCorners() || !isRun(rows) || !isRun(columns));
    }

    /** Without corners, cells reach halfway to their new neighbours. */
    public Mesh cut(boolean withCorners) {
        MeshOutline outline = mesh.outline().resized(rows.length, columns.length, withCorners);
        return new Mesh(
                outline,
                part -> mesh.outline().parts().contains(part)
                        ? mesh.read(part).pick(outline.cells(), part.perCell(), this::cell)
                        : impliedCorners(part, outline.cells()));
    }

    private Degrees impliedCorners(MeshPart part, int cells) {
        MeshLattice lattice = new MeshLattice(mesh.centres());
        Degrees centres = lattice.places().longitudes();
        Degrees all = Degrees.missing(Atom.DOUBLE, cells * MeshPart.CORNERS);
        for (int own = 0; own < cells; own++) {
            StopSignal.check();
            if (lattice.places().has(cell(own))) {
                int n = own * MeshPart.CORNERS;
                double east = centres.get(cell(own));
                for (SpherePoint corner : new CellNeighbours(
                                lattice, rows[own / columns.length], columns[own % columns.length])
                        .corners()) {
                    all.set(
                            n++,
                            part.isOfLongitudes()
                                    ? east + MeshPlaces.shortWay(corner.longitude() - east)
                                    : corner.latitude());
                }
            }
        }
        return all;
    }

    private static boolean isWhole(int[] lines, int count) {
        return lines.length == count && IntStream.range(0, count).allMatch(n -> lines[n] == n);
    }

    private static boolean isRun(int[] lines) {
        return lines.length > 1
                && Math.abs(lines[1] - lines[0]) == 1
                && IntStream.range(1, lines.length).allMatch(n -> lines[n] - lines[n - 1] == lines[1] - lines[0]);
    }

    /** Whether both have their cells in the same places, whatever they were cut from. */
    public boolean matches(MeshWindow other) {
        return (Arrays.equals(rows, other.rows) && Arrays.equals(columns, other.columns) && mesh.matches(other.mesh))
                || (rows.length == other.rows.length
                        && columns.length == other.columns.length
                        && cut().matches(other.cut()));
    }

    /** Tells all that its cells' shapes depend on, as numbers. */
    public void describe(LongConsumer numbers) {
        mesh.digest().chars().asLongStream().forEach(numbers);
        numbers.accept(mesh.outline().columns());
        for (int[] lines : List.of(rows, columns)) {
            numbers.accept(lines.length);
            IntStream.of(lines).asLongStream().forEach(numbers);
        }
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof MeshWindow that
                && mesh.equals(that.mesh)
                && Arrays.equals(rows, that.rows)
                && Arrays.equals(columns, that.columns);
    }

    @Override
    public int hashCode() {
        return Objects.hash(mesh, Arrays.hashCode(rows), Arrays.hashCode(columns));
    }
}
