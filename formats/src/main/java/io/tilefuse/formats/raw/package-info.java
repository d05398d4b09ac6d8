/** Interleaved little-endian bytes to channels and back. Decoders unpack into this layout and serve tiles from it. */
package io.tilefuse.formats.raw;
