/** From an array's outline to what the OGC calls a coverage: labelled axes with extents, bands, and a CRS. No cell is read. */
@NullMarked
package io.tilefuse.ogc.coverage;

import org.jspecify.annotations.NullMarked;
