/**
 * Files to tiles and back. {@link io.tilefuse.formats.Formats} turns {@link io.tilefuse.formats.io.Bytes} into an array
 * and gives the encoder that turns runs of cells into a stream. This package only assembles: each format has
 * a package below it, and implements what is in {@code contract}.
 *
 * <p>Nothing here computes or transposes cells: an encoder says what it needs, a decoder says what order it found, and
 * the engine's kernels do the rest. Memory use never grows with the size of a file.
 */
package io.tilefuse.formats;
