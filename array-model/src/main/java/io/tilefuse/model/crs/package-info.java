/**
 * Coordinate reference systems: their spellings, and the way from one to another. Start at {@link
 * io.tilefuse.model.crs.ReferenceSystems}. Each spelling is read into a {@link io.tilefuse.model.crs.Definition} and
 * written from one, and a {@link io.tilefuse.model.crs.Transform} is made of two. What is not understood in full is
 * passed on, and never computed with.
 */
package io.tilefuse.model.crs;
