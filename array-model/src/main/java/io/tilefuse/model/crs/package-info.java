/**
 * Coordinate reference systems: their spellings, and the way from one to another. Start at {@link
 * io.tilefuse.model.crs.ReferenceSystems}. Each spelling is read into a {@link io.tilefuse.model.crs.Definition} and
 * written from one. Only this package uses proj4j, so nothing of it is loaded until a system is looked at.
 */
package io.tilefuse.model.crs;
