/**
 * The geometry of {@code clip}. Integer vertices come in. Out go a {@link io.tilefuse.geometry.shape.Mask} and a
 * {@link io.tilefuse.geometry.shape.Path}, which are arrays computed a window at a time, and the equations of a
 * {@link io.tilefuse.geometry.shape.Flat}. Nothing here sees the array that is clipped. In the plane, a <em>row</em>
 * is a coordinate on the first axis and a <em>column</em> one on the second.
 */
package io.tilefuse.geometry.shape;
