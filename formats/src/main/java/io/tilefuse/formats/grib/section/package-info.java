/** The numbers in a section of a GRIB message, and the errors for those that are wrong or not understood. */
package io.tilefuse.formats.grib.section;
