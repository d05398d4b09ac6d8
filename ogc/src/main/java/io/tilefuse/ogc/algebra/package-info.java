/**
 * The operations that WCS and WCPS share. Each takes terms, which are rasql's syntax trees with what is known of their
 * coverages, and gives a term. Coordinates become indices here, so the trees hold none, and no cell is computed.
 */
@NullMarked
package io.tilefuse.ogc.algebra;

import org.jspecify.annotations.NullMarked;
