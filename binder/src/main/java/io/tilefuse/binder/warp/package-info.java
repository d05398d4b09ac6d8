/** Two grids in, and out come the places of one's cells in the other, and the weights of each method of regridding. */
package io.tilefuse.binder.warp;
