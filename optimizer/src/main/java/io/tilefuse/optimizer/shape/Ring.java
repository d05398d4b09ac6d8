package io.tilefuse.optimizer.shape;

import io.tilefuse.model.space.Domain;

/** The cells on a closed chain, and those inside it by the even-odd rule. */
record Ring(Chain outline) implements Figure {
    static Ring of(Vertices vertices) {
        return new Ring(Chain.of(vertices.closed()));
    }

    @Override
    public Domain box() {
        return outline.box();
    }

    // An edge that passes between two neighbours has a cell on one of them, so without one the window is all alike.
    @Override
    public Cover cover(Domain window) {
        if (outline.cover(window) == Cover.UNKNOWN) {
            return Cover.UNKNOWN;
        }
        Domain corner = Domain.of(window.origin(), window.origin());
        return new Crossings(outline, corner).isFirstCellInside() ? Cover.ALL : Cover.NONE;
    }

    @Override
    public void paint(Canvas canvas) {
        fillInside(canvas, true);
        outline.paint(canvas);
    }

    void fillInside(Canvas canvas, boolean value) {
        box().intersection(canvas.window()).ifPresent(part -> new Crossings(outline, part).fill(canvas, value));
    }
}
