/** Shapes on a map, as a query's GeoJSON or WKT gives them. */
package io.tilefuse.geometry.feature;
