/**
 * Coordinate reference systems: their spellings, and the way from one to another. Start at {@link
 * io.tilefuse.geometry.crs.ReferenceSystems}. Each spelling is read into a {@link io.tilefuse.geometry.crs.CrsDefinition} and
 * written from one, and a {@link io.tilefuse.geometry.crs.Transform} is made of two. What is not understood in full is
 * passed on, and never computed with.
 */
package io.tilefuse.geometry.crs;
