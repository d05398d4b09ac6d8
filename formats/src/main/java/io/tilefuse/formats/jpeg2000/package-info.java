/**
 * Reads JPEG 2000, Part 1: the boxes of a JP2 file with its georeference, and the codestream, which GRIB holds too.
 *
 * <p>A picture is cut into tiles, which are coded apart. Wavelets split each band of a tile into levels, each twice as fine
 * as the one before, and a level into subbands. Those are cut into code blocks, which are coded bit plane by bit plane.
 * The blocks of one area of a level make a precinct, and a packet holds the next passes over each of them.
 * {@code TileDecoding} undoes these steps. The library JJ2000 would too, but damaged packets can keep it in a loop
 * that nothing stops.
 */
package io.tilefuse.formats.jpeg2000;
