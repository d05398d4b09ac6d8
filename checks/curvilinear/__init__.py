"""Curvilinear grids beside CDO, OGR and xarray. `checks/regridding` runs them."""
