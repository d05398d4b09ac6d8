/** A picture and the files beside it come in, and a variable goes out, with the meaning that GDAL would give it. */
package io.tilefuse.formats.raster;
