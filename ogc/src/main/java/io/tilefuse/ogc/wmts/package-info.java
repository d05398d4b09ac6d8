/** The operations of WMTS, and its sets of tile matrices. */
@NullMarked
package io.tilefuse.ogc.wmts;

import org.jspecify.annotations.NullMarked;
