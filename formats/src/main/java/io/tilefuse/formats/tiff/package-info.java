/** TIFF, BigTIFF and GeoTIFF files to cells and back. What this package cannot read exactly, it refuses by name. */
package io.tilefuse.formats.tiff;
