/** GeoJSON, WKT, zipped Shapefiles and GeoPackages in, {@link io.tilefuse.geometry.feature.Features} out. */
package io.tilefuse.formats.geo;
