/** What Zarr and HDF5 both do to a chunk. Packed or shuffled bytes come in, and plain ones go out. */
package io.tilefuse.formats.compression;
