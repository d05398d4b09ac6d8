/** GeoJSON and WKT in, {@link io.tilefuse.geometry.feature.Features} out. */
package io.tilefuse.formats.geo;
