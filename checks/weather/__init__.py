"""The cases of checks/grib."""
