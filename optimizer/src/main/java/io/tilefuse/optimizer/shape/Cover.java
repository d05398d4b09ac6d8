package io.tilefuse.optimizer.shape;

/** How much of a window a figure covers. */
enum Cover {
    NONE,
    /** An edge passes through the window, so that only painting it tells. */
    UNKNOWN,
    ALL
}
