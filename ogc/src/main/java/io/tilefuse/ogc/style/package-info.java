/** The stored styles of layers: an expression, a colour table and a legend. */
@NullMarked
package io.tilefuse.ogc.style;

import org.jspecify.annotations.NullMarked;
