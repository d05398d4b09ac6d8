/** Requests and styles that come as XML. */
@NullMarked
package io.tilefuse.ogc.xml;

import org.jspecify.annotations.NullMarked;
