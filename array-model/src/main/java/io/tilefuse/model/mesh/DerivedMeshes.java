package io.tilefuse.model.mesh;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.StopSignal;
import java.util.List;
import java.util.stream.IntStream;

/** Meshes that are made of the cells of others. Nothing is read until they are. */
public final class DerivedMeshes {
    private DerivedMeshes() {}

    /** Windows one below the other, or else side by side. It has corners if they all do. */
    public static Mesh joined(List<MeshWindow> windows, boolean stacksRows) {
        List<Mesh> meshes = windows.stream().map(MeshWindow::cut).toList();
        MeshOutline first = meshes.get(0).outline();
        MeshOutline outline = first.resized(
                stacksRows ? windows.stream().mapToInt(MeshWindow::rows).sum() : first.rows(),
                stacksRows
                        ? first.columns()
                        : windows.stream().mapToInt(MeshWindow::columns).sum(),
                meshes.stream().allMatch(mesh -> mesh.outline().hasCorners()));
        return new Mesh(outline, part -> {
            int width = outline.columns() * part.perCell();
            boolean areFloats = meshes.stream().allMatch(mesh -> mesh.read(part).type() == Atom.FLOAT);
            Degrees all = Degrees.missing(areFloats ? Atom.FLOAT : Atom.DOUBLE, outline.rows() * width);
            int start = 0;
            for (Mesh mesh : meshes) {
                Degrees own = mesh.read(part);
                int ownWidth = mesh.outline().columns() * part.perCell();
                for (int n = 0; n < own.size(); n++) {
                    all.set(start + n / ownWidth * width + n % ownWidth, own.get(n));
                }
                start += stacksRows ? own.size() : ownWidth;
            }
            return all;
        });
    }

    /** A cell for each block of so many rows and columns, in the middle of those that have a place. The last may be short. */
    public static Mesh coarsened(MeshWindow window, int height, int width) {
        MeshOutline outline = window.mesh()
                .outline()
                .resized((window.rows() - 1) / height + 1, (window.columns() - 1) / width + 1, false);
        return new Mesh(outline, part -> {
            MeshPlaces fine = window.mesh().centres();
            return Degrees.of(Atom.DOUBLE, outline.cells(), block -> {
                StopSignal.check();
                int top = block / outline.columns() * height;
                int left = block % outline.columns() * width;
                int[] members = IntStream.range(top, Math.min(window.rows(), top + height))
                        .flatMap(row -> IntStream.range(left, Math.min(window.columns(), left + width))
                                .map(column -> window.cell(row * window.columns() + column)))
                        .filter(fine::has)
                        .toArray();
                return IntStream.of(members)
                        .mapToObj(fine::point)
                        .reduce(SpherePoint::plus)
                        .map(sum -> {
                            double first = fine.longitudes().get(members[0]);
                            return part.isOfLongitudes()
                                    ? first + MeshPlaces.shortWay(sum.longitude() - first)
                                    : sum.latitude();
                        })
                        .orElse(Double.NaN);
            });
        });
    }

    /** With its rows for columns. */
    public static Mesh transposed(Mesh mesh) {
        MeshOutline old = mesh.outline();
        return new Mesh(
                old.resized(old.columns(), old.rows(), old.hasCorners()),
                part -> mesh.read(part)
                        .pick(old.cells(), part.perCell(), n -> n % old.rows() * old.columns() + n / old.rows()));
    }
}
