/** Arrays as grids of tiles, and the sources that they come from: storage, files or memory. */
package io.tilefuse.model.array;
