/**
 * Tiles at rest. Cells come in and are summarised, compressed and checksummed; they go out through a bounded cache.
 */
package io.tilefuse.storage.tiles;
