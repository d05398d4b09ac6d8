/** From a term to the bytes of an answer: the formats, and how several results are sent. */
@NullMarked
package io.tilefuse.ogc.output;

import org.jspecify.annotations.NullMarked;
