package io.tilefuse.geometry.shape;

import io.tilefuse.model.space.Domain;

/** A set of cells in the plane. */
interface CellFigure {
    /** The smallest domain that holds the cells. */
    Domain box();

    /** What is known of a window of any size without painting it. */
    WindowCover cover(Domain window);

    /** Sets the figure's cells that lie on the canvas, and leaves the others as they are. */
    void paint(MaskWindow canvas);
}
