"""Everyday jobs as whole commands, from a cold start to the written file, against CDO, GDAL and xarray with flox."""
