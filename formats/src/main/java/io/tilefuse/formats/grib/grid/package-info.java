/** Turns the grid section of a GRIB message into two axes and their CRS. */
package io.tilefuse.formats.grib.grid;
