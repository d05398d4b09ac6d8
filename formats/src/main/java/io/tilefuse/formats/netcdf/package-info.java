/** netCDF: the reader of the three classic formats, and the writer of netCDF-4. The package for HDF5 reads the latter. */
package io.tilefuse.formats.netcdf;
