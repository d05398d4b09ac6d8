package io.tilefuse.formats.grib.grid;

/** A place, in degrees. */
record GribPoint(double latitude, double longitude) {}
