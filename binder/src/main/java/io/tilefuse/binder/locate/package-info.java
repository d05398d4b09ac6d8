/**
 * Coordinates in, offsets out: which cells of an axis a date, a range of degrees or a label names, and how an axis falls
 * into groups. Nothing here knows of trees, and nothing past the binder knows of coordinates.
 */
package io.tilefuse.binder.locate;
