package io.tilefuse.binder.along;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CondensedMeaning;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.cell.Quorum;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Windows;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * {@code rolling 5}: a window of so many steps along each of some axes.
 *
 * <p>A scan slides a window at a cost that is the same for any length. A small window in the rows of cells is quicker
 * read cell by cell, as a stencil is, and an order statistic has no state that could slide.
 *
 * @param ranks whether the condenser needs all of a window's values at once
 */
public record RollingWindows(List<Span> axes, Set<Integer> along, long length, boolean centered, boolean ranks)
        implements Neighbourhoods {
    /** A scan holds a window of each lane in memory. */
    public static final long LONGEST = 1 << 20;

    private static final long MOST_STENCIL_CELLS = 49;

    /** With fewer cells than this across the windows' axes, a scan's vectors are nearly empty. */
    private static final long FEW_LANES = 32;

    private boolean isStencil() {
        double lanes = IntStream.range(0, axes.size())
                .filter(n -> !along.contains(n))
                .mapToDouble(n -> axes.get(n).extent())
                .reduce(1, (a, b) -> a * b);
        return ranks || (cells() <= MOST_STENCIL_CELLS && (along.contains(axes.size() - 1) || lanes < FEW_LANES));
    }

    private double cells() {
        return Math.pow((double) length, along.size());
    }

    @Override
    public Neighbourhood at(List<Index> place) {
        boolean isStencil = isStencil();
        List<Index> over = new ArrayList<>();
        List<CondensedPoints.Share> shares = new ArrayList<>();
        List<Expr> offsets = new ArrayList<>(place);
        Expr inside = Constant.TRUE;
        Expr whole = Constant.TRUE;
        for (int axis : along) {
            long extent = axes.get(axis).extent();
            long fullBefore = Shifts.stepsBefore(length, centered);
            long before = Math.min(fullBefore, extent - 1);
            long after = Math.min(length - 1 - fullBefore, extent - 1);
            Index step = new Index(isStencil ? before + 1 + after : extent + after);
            over.add(step);
            if (isStencil) {
                offsets.set(axis, Offsets.plus(Exprs.add(place.get(axis), step), -before));
            } else {
                offsets.set(axis, step);
                shares.add(new CondensedPoints.Share(
                        new Windows(step.extent(), before + 1 + after), Offsets.plus(place.get(axis), after)));
            }
            if (isStencil || after > 0) {
                inside = Exprs.and(inside, Shifts.isBelow(offsets.get(axis), extent));
            }
            whole = Exprs.and(whole, Shifts.isBelow(Offsets.plus(place.get(axis), -fullBefore), extent - length + 1));
        }
        return new Neighbourhood(
                new CondensedPoints(over, shares, !isStencil),
                offsets,
                inside,
                () -> Constant.of(Atom.DOUBLE, cells()),
                Optional.of(new Quorum.Everyone(whole, Constant.FALSE)));
    }

    @Override
    public CondensedMeaning meaning(String method) {
        return CondensedMeaning.along(
                method, along.stream().map(axes::get).toList(), "rolling " + length + (centered ? " centered" : ""));
    }
}
