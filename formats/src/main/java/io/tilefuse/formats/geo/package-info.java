/** GeoJSON and WKT in, {@link io.tilefuse.model.geo.Features} out. */
package io.tilefuse.formats.geo;
