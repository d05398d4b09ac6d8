/**
 * Zarr, versions 2 and 3. A {@link io.tilefuse.formats.zarr.KeyStore} comes in, and its arrays go out as the variables
 * of a CF file. For writing, {@link io.tilefuse.formats.zarr.ZarrLayout} gives the value under each key.
 */
package io.tilefuse.formats.zarr;
