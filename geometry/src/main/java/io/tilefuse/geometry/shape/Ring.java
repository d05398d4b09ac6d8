package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;

/** The cells on a closed chain, and those inside it by the even-odd rule. */
record Ring(EdgeChain outline) implements CellFigure {
    static Ring of(Vertices vertices) {
        return new Ring(EdgeChain.of(vertices.closed()));
    }

    @Override
    public Domain box() {
        return outline.box();
    }

    // An edge that passes between two neighbours has a cell on one of them, so without one the window is all alike.
    @Override
    public WindowCover cover(Domain window) {
        if (outline.cover(window) == WindowCover.UNKNOWN) {
            return WindowCover.UNKNOWN;
        }
        Domain corner = Domain.of(window.origin(), window.origin());
        return new Crossings(outline, corner).isFirstCellInside() ? WindowCover.ALL : WindowCover.NONE;
    }

    @Override
    public void paint(MaskWindow canvas) {
        fillInside(canvas, true);
        outline.paint(canvas);
    }

    void fillInside(MaskWindow canvas, boolean value) {
        box().intersection(canvas.window()).ifPresent(part -> new Crossings(outline, part).fill(canvas, value));
    }
}
