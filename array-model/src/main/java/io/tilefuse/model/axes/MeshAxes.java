package io.tilefuse.model.axes;

import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshWindow;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * The axes of an array that lie on a curvilinear grid, by their numbers.
 *
 * @param x that of the window's columns. It is -1 for a section along one column
 * @param y that of its rows, or -1 for a section along one row
 */
public record MeshAxes(MeshWindow window, int x, int y) {
    /** Absent unless the axes tell a place for each cell. One alone does not, after a mean along the other. */
    public static Optional<MeshAxes> of(List<Axis> axes) {
        List<MeshLines> found =
                axes.stream().flatMap(axis -> axis.meshLines().stream()).toList();
        int x = find(axes, false);
        int y = find(axes, true);
        if (found.size() == 1 && found.get(0).crossing() >= 0) {
            MeshLines along = found.get(0);
            int[] across = {along.crossing()};
            return Optional.of(new MeshAxes(
                    new MeshWindow(along.mesh(), y < 0 ? across : along.lines(), x < 0 ? across : along.lines()),
                    x,
                    y));
        }
        if (found.size() != 2
                || x < 0
                || y < 0
                || found.stream().anyMatch(MeshLines::isAstray)
                || !found.get(0).mesh().matches(found.get(1).mesh())) {
            return Optional.empty();
        }
        MeshLines rows = found.get(y < x ? 0 : 1);
        return Optional.of(new MeshAxes(
                new MeshWindow(
                        rows.mesh(), rows.lines(), found.get(y < x ? 1 : 0).lines()),
                x,
                y));
    }

    /** Those of a whole map, and not of a section. */
    public static Optional<MeshAxes> ofMap(List<Axis> axes) {
        return of(axes).filter(found -> found.x >= 0 && found.y >= 0);
    }

    private static int find(List<Axis> axes, boolean rows) {
        return IntStream.range(0, axes.size())
                .filter(n -> axes.get(n)
                        .meshLines()
                        .filter(lines -> lines.areRows() == rows)
                        .isPresent())
                .findFirst()
                .orElse(-1);
    }

    /** The axes, of which those with these numbers lie on the whole of a mesh. They keep their own coordinates. */
    public static List<Axis> placed(List<Axis> axes, Mesh mesh, int x, int y) {
        List<Axis> changed = new ArrayList<>(without(axes));
        for (int n : IntStream.of(x, y).filter(n -> n >= 0).toArray()) {
            Axis axis = changed.get(n);
            MeshLines lines = MeshLines.of(mesh, n == y, axis.coordinates()).crossing(x < 0 || y < 0 ? 0 : -1);
            changed.set(
                    n,
                    new Axis(
                            axis.name(),
                            n == y ? Axis.Role.Y : Axis.Role.X,
                            axis.unit(),
                            Optional.of(lines),
                            axis.attributes()));
        }
        return changed;
    }

    /** The axes with another mesh, which has the size of the window, in its place. */
    public List<Axis> on(Mesh mesh, List<Axis> axes) {
        return placed(axes, mesh, x, y);
    }

    public static List<Axis> without(List<Axis> axes) {
        return axes.stream().map(Axis::withoutMesh).toList();
    }

    /** The axes without lines that no longer tell places. */
    public static List<Axis> settled(List<Axis> axes) {
        return of(axes).isPresent() ? axes : without(axes);
    }

    /** Whether the axes are those of a stencil's result, and some of the others lie on another grid than it came from. */
    public static boolean areAstrayAmong(List<Axis> axes, List<Axis> others) {
        return axes.stream()
                .flatMap(axis -> axis.meshLines().stream())
                .filter(MeshLines::isAstray)
                .anyMatch(ours -> others.stream()
                        .flatMap(axis -> axis.meshLines().stream())
                        .anyMatch(theirs -> !ours.mesh().matches(theirs.mesh())));
    }

    /** What an axis becomes when another of its array is sliced at an offset, which is absent if it varies. */
    public static Axis besideSlice(Axis kept, Axis sliced, OptionalLong offset) {
        return kept.meshLines()
                .flatMap(along -> sliced.meshLines()
                        .map(across -> kept.with(
                                across.isAstray()
                                        ? along.astray()
                                        : along.crossing(
                                                offset.isPresent()
                                                                && offset.getAsLong() >= 0
                                                                && offset.getAsLong() < across.size()
                                                        ? across.lines()[(int) offset.getAsLong()]
                                                        : -1))))
                .orElse(kept);
    }

    /** An axis that is no section, since the other one has been condensed or has lost its places. */
    public static Axis unsliced(Axis axis) {
        return axis.meshLines().map(lines -> axis.with(lines.crossing(-1))).orElse(axis);
    }
}
