package io.tilefuse.geometry.shape;

/** How much of a window a figure covers. */
enum WindowCover {
    NONE,
    /** An edge passes through the window, so that only painting it tells. */
    UNKNOWN,
    ALL
}
