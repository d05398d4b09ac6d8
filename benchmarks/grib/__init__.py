"""A mean over a gigabyte of GRIB in place, against CDO."""
