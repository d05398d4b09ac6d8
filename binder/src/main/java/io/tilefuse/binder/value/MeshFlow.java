package io.tilefuse.binder.value;

import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.DerivedMeshes;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Carries a curvilinear grid through the operations that look at both of its axes. Those on one axis need no help. */
public final class MeshFlow {
    private MeshFlow() {}

    public static List<Axis> meanings(List<Span> axes) {
        return axes.stream().map(Span::meaning).toList();
    }

    private static List<Span> withMeanings(List<Span> axes, List<Axis> meanings) {
        return IntStream.range(0, axes.size())
                .mapToObj(n -> axes.get(n).meaning(meanings.get(n)))
                .toList();
    }

    /** An axis that remains when another is sliced. If both lay on a mesh, it is a section of that now. */
    public static Span besideSlice(Span kept, Span sliced, Expr offset) {
        return kept.meaning(MeshAxes.besideSlice(
                kept.meaning(),
                sliced.meaning(),
                offset instanceof Constant known ? OptionalLong.of(known.bits()) : OptionalLong.empty()));
    }

    /** The axes of an operation's result. Where a section has met a whole map, it is a section no more. */
    public static List<Span> combined(List<Span> axes) {
        return MeshAxes.ofMap(meanings(axes)).isEmpty()
                ? axes
                : axes.stream()
                        .map(axis -> axis.meaning(MeshAxes.unsliced(axis.meaning())))
                        .toList();
    }

    /** The axes with the mesh of a model, if their cells lie in its places. One may be a stored cut, and the other a trim. */
    public static List<Span> like(List<Span> model, List<Span> axes) {
        List<Span> changed = new ArrayList<>(axes);
        MeshAxes.of(meanings(model))
                .ifPresent(theirs -> MeshAxes.of(meanings(axes))
                        .filter(ours -> ours.x() < 0 == theirs.x() < 0
                                && ours.y() < 0 == theirs.y() < 0
                                && ours.window().matches(theirs.window()))
                        .ifPresent(ours -> {
                            adopt(changed, ours.x(), model, theirs.x());
                            adopt(changed, ours.y(), model, theirs.y());
                        }));
        return List.copyOf(changed);
    }

    /**
     * The result's axis, if two are different windows of one grid, as in a stencil, and have no coordinates but its places.
     * They pair by position, as any axes without coordinates do, and the result lies in the places of neither.
     */
    public static Optional<Span> ofShifted(Span a, Span b) {
        return a.meaning()
                .meshLines()
                .filter(ours -> b.meaning()
                        .meshLines()
                        .filter(theirs -> !ours.matches(theirs) && ours.isBareWindowLike(theirs))
                        .isPresent())
                .map(ours -> a.meaning(a.meaning().with(ours.astray())));
    }

    /** A stencil's result forgets its grid when it meets another, as a wind does that was averaged from the cells' sides. */
    public static BoundCells among(BoundCells array, List<BoundCells> operands) {
        return operands.stream().anyMatch(other -> MeshAxes.areAstrayAmong(array.meanings(), other.meanings()))
                ? new BoundCells(array.axes().stream().map(MeshFlow::without).toList(), array.indices(), array.cell())
                : array;
    }

    private static void adopt(List<Span> axes, int n, List<Span> model, int theirs) {
        if (n >= 0) {
            axes.set(
                    n,
                    axes.get(n)
                            .meaning(axes.get(n)
                                    .meaning()
                                    .with(model.get(theirs).coordinates().orElseThrow())));
        }
    }

    /** The axes of a result, on a mesh that is made from that of the source, if it has one. */
    public static List<Span> derived(List<Span> source, List<Span> result, Function<MeshAxes, Mesh> mesh) {
        return MeshAxes.of(meanings(source))
                .map(on -> withMeanings(result, on.on(mesh.apply(on), meanings(result))))
                .orElse(result);
    }

    /** The axes without lines that no longer tell places. */
    public static List<Span> settled(List<Span> axes) {
        return withMeanings(axes, MeshAxes.settled(meanings(axes)));
    }

    public static Span without(Span axis) {
        return axis.meaning(axis.meaning().withoutMesh());
    }

    /** The mesh of maps that are joined along one of their two axes, as the granules of a swath are, if all have theirs on
     * the same two. Windows of one mesh need none, if they can share the lines of the other axis.
     */
    public static Optional<Mesh> joined(List<BoundCells> parts, int along) {
        List<MeshAxes> all = parts.stream()
                .flatMap(part -> MeshAxes.ofMap(part.meanings()).stream())
                .toList();
        boolean fit = all.size() == parts.size()
                && all.stream()
                        .allMatch(on -> on.x() == all.get(0).x()
                                && on.y() == all.get(0).y()
                                && (on.x() == along || on.y() == along));
        boolean shareLines = fit
                && parts.stream().allMatch(part -> {
                    int other = all.get(0).x() + all.get(0).y() - along;
                    return part.meanings()
                            .get(other)
                            .coordinates()
                            .equals(parts.get(0).meanings().get(other).coordinates());
                });
        return fit && !shareLines
                ? Optional.of(DerivedMeshes.joined(
                        all.stream().map(MeshAxes::window).toList(), all.get(0).y() == along))
                : Optional.empty();
    }
}
