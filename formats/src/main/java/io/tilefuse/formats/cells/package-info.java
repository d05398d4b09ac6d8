/** The arrays that readers hand out: a file's chunks as tiles, and views that mask, unpack, cache or join them. */
package io.tilefuse.formats.cells;
