package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.geometry.shape.Flat;
import io.tilefuse.geometry.shape.Path;
import io.tilefuse.geometry.shape.Vertices;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import java.util.List;
import java.util.stream.IntStream;

/** The clip by a {@code subspace}: a slice of an array that need not follow its axes. */
final class ClipSubspaces {
    private ClipSubspaces() {}

    static BoundCells of(BoundCells array, Vertices vertices) {
        Flat flat = new Flat(vertices);
        List<Integer> kept = flat.keptAxes();
        if (kept.isEmpty()) {
            throw ErrorCode.TOO_FEW_VERTICES
                    .error("a subspace needs at least two different vertices")
                    .advise("To read one cell, write a subset such as a[3,4].");
        }
        if (kept.size() == array.dimension()) {
            throw ErrorCode.SUBSPACE_TOO_LARGE
                    .error("the vertices span all %d dimensions of the array", kept.size())
                    .advise("A subspace must have fewer. Leave out a vertex, or clip by a polygon.");
        }
        ClipReader reader = new ClipReader(array);
        if (vertices.size() == 2) {
            return line(reader, vertices.byFirstCoordinate());
        }
        Domain region = vertices.box()
                .select(kept)
                .intersection(array.domain().select(kept))
                .orElseThrow(() -> reader.outside("subspace"));
        List<Span> axes = IntStream.range(0, kept.size())
                .mapToObj(n -> reader.span(kept.get(n), region.interval(n)))
                .toList();
        return BoundCells.tabulate(
                axes,
                indices -> reader.at(IntStream.range(0, array.dimension())
                        .mapToObj(axis -> coordinate(flat.solve(axis, region), indices))
                        .toList()));
    }

    private static Expr coordinate(Flat.Formula formula, List<Index> indices) {
        Expr dividend = Constant.index(formula.constant());
        for (int n = 0; n < indices.size(); n++) {
            dividend = Offsets.plus(
                    dividend, ClipReader.times(indices.get(n), formula.factors().get(n)));
        }
        return Offsets.plus(
                formula.divisor() == 1 ? dividend : Exprs.divide(dividend, Constant.index(formula.divisor())),
                formula.least());
    }

    /** The points of a segment that lie in the array, under their coordinates on its longest axis. */
    private static BoundCells line(ClipReader reader, Vertices ends) {
        Path path = new Path(ends, false);
        Interval part = path.partIn(reader.array().domain()).orElseThrow(() -> reader.outside("subspace"));
        int longest = IntStream.range(0, ends.dimension())
                .filter(axis -> ends.box().extent(axis) == path.length())
                .findFirst()
                .orElseThrow();
        long stride = path.stride(longest).orElseThrow();
        long first = stride > 0 ? part.lo() : part.hi();
        long lo = ends.coordinate(0, longest) + stride * first;
        return BoundCells.tabulate(
                List.of(reader.span(longest, new Interval(lo, lo + part.extent() - 1))),
                indices -> reader.at(
                        ClipReader.point(path, Offsets.plus(ClipReader.times(indices.get(0), stride), first))));
    }
}
