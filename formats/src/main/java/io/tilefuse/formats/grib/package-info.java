/**
 * Reads GRIB 1 and 2. A file is a list of messages, each with one or more fields of two axes. Opening it reads the
 * sections that describe them, and sorts the fields into variables with axes of time, member and level.
 */
package io.tilefuse.formats.grib;
