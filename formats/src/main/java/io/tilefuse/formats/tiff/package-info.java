/** The first image of a TIFF or BigTIFF file to cells. What this package cannot read exactly, it refuses by name. */
package io.tilefuse.formats.tiff;
