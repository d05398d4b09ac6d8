/** Maps of any size and reference system, of several arrays at once, and their legends. */
@NullMarked
package io.tilefuse.views.drawing;

import org.jspecify.annotations.NullMarked;
