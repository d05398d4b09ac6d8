/**
 * Files to tiles and back. {@link io.tilefuse.formats.Formats} turns {@link io.tilefuse.formats.Bytes} into an array
 * and gives the encoder that turns runs of cells into a stream. Each format has a package below this one.
 *
 * <p>Nothing here computes or transposes cells: an encoder says what it needs, a decoder says what order it found, and
 * the engine's kernels do the rest. Memory use never grows with the size of a file.
 */
package io.tilefuse.formats;
