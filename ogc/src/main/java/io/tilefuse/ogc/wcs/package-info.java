/** The operations of WCS but its capabilities: from a request's parameters to terms, and from those to an answer. */
@NullMarked
package io.tilefuse.ogc.wcs;

import org.jspecify.annotations.NullMarked;
