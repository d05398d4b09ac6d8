/** Boxes of integer coordinates, and the ways to cut and to sample them. Coordinates are longs, and bounds inclusive. */
package io.tilefuse.model.space;
