/** What a GRIB field shows: its parameter, level, member and time, and their names. */
package io.tilefuse.formats.grib.product;
