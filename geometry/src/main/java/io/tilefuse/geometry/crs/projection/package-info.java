/**
 * The formulas of map projections, after Snyder's "Map Projections: A Working Manual" and IOGP's Guidance Note 7-2.
 * Start at {@link io.tilefuse.geometry.crs.projection.MapProjections}. They know nothing of datums, units or spellings.
 */
package io.tilefuse.geometry.crs.projection;
