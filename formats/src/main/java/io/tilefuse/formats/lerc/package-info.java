/** Esri's Limited Error Raster Compression, in the versions 3 and 4 that TIFF files hold. */
package io.tilefuse.formats.lerc;
