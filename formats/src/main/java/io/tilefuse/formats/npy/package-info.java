/** NumPy's {@code .npy} files, and its descriptions of cell types, which Zarr shares. */
package io.tilefuse.formats.npy;
