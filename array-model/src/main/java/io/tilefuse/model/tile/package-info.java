/**
 * Cells in memory. Whatever a query reads is a {@link io.tilefuse.model.array.TiledArray}, which says which tiles meet a
 * region and loads none until it is asked to.
 */
package io.tilefuse.model.tile;
