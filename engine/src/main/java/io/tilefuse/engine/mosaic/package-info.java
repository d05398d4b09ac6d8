/**
 * The options of a mosaic come in, with those that an array remembers. The grid that files are put on goes out, and with
 * it a way onto that grid for each file, by the warps of {@code regrid}.
 */
@NullMarked
package io.tilefuse.engine.mosaic;

import org.jspecify.annotations.NullMarked;
