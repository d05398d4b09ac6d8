/** Turns the data section of a GRIB field into its values, in the order in which they are stored. */
package io.tilefuse.formats.grib.packing;
