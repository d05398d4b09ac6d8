package io.tilefuse.geometry.shape;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A polygon with holes. A hole takes away what is inside it, but the cells on every outline stay. */
record PiercedRing(Ring outer, FigureUnion<Ring> holes) implements CellFigure {
    private static final long MOST_CELLS_COMPARED_AT_ONCE = 64 * 64;
    private static final long MOST_CELLS_COMPARED = 1L << 28;

    static PiercedRing of(Ring outer, List<Ring> holes) {
        long compared = 0;
        for (Ring hole : holes) {
            compared += requireWithin(outer, hole, MOST_CELLS_COMPARED - compared);
        }
        return new PiercedRing(outer, new FigureUnion<>(holes));
    }

    /**
     * Halves the hole's box until each part is settled without painting or is small, so that cells are compared only
     * where the two outlines run close together. Returns how many were.
     */
    private static long requireWithin(Ring outer, Ring hole, long mostCompared) {
        long compared = 0;
        Deque<Domain> windows = new ArrayDeque<>(List.of(hole.box()));
        while (!windows.isEmpty()) {
            Domain window = windows.pop();
            if (hole.cover(window) == WindowCover.NONE || outer.cover(window) == WindowCover.ALL) {
                continue;
            }
            if (window.cells() > MOST_CELLS_COMPARED_AT_ONCE) {
                int axis = window.extent(0) >= window.extent(1) ? 0 : 1;
                long middle = window.lo(axis) + window.extent(axis) / 2;
                windows.push(window.with(axis, middle, window.hi(axis)));
                windows.push(window.with(axis, window.lo(axis), middle - 1));
                continue;
            }
            if (!MaskWindow.of(outer, window).includes(MaskWindow.of(hole, window))) {
                throw ErrorCode.HOLE_OUTSIDE
                        .error("the hole over %s reaches outside its polygon", hole.box())
                        .advise("A polygon's first ring is its outline, and must enclose the others."
                                + " For separate areas, use multipolygon.");
            }
            compared += window.cells();
            if (compared > mostCompared) {
                throw ErrorCode.LIMIT_EXCEEDED
                        .error("a polygon's holes run along its outline for millions of cells, too far to check")
                        .advise("Make a hole that shares an edge with the outline a part of the outline.");
            }
        }
        return compared;
    }

    @Override
    public Domain box() {
        return outer.box();
    }

    @Override
    public WindowCover cover(Domain window) {
        WindowCover whole = outer.cover(window);
        if (whole != WindowCover.ALL || holes.cover(window) == WindowCover.NONE) {
            return whole;
        }
        boolean onOutline = holes.anyNear(window, hole -> hole.outline().cover(window) != WindowCover.NONE);
        return onOutline ? WindowCover.UNKNOWN : WindowCover.NONE;
    }

    // Painted apart, because a hole must not erase another polygon that lies in it.
    @Override
    public void paint(MaskWindow canvas) {
        box().intersection(canvas.window()).ifPresent(part -> {
            MaskWindow own = new MaskWindow(part);
            outer.fillInside(own, true);
            holes.forEachNear(part, hole -> hole.fillInside(own, false));
            holes.forEachNear(part, hole -> hole.outline().paint(own));
            outer.outline().paint(own);
            canvas.add(own);
        });
    }
}
