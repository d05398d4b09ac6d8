/**
 * HDF5, and so netCDF-4: a file's bytes come in, and its groups go out to the CF layer. jhdf parses messages, heaps and
 * B-trees. The walk from one to the next, types, chunk indexes and filters are done here, because jhdf's own misplace
 * the chunks of sparse and resizable datasets, ignore checksums and filter masks, and allocate what a header asks for.
 */
package io.tilefuse.formats.hdf5;
