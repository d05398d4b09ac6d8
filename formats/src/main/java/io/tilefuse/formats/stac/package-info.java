/** A document of STAC items comes in. Its assets go out, each with what the document says of its time and its cells. */
@NullMarked
package io.tilefuse.formats.stac;

import org.jspecify.annotations.NullMarked;
