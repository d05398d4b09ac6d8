/** Linked arrays: from joined files to the index that storage keeps, and from that index to a cube that a query reads. */
@NullMarked
package io.tilefuse.engine.link;

import org.jspecify.annotations.NullMarked;
