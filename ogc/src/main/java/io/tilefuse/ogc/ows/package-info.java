/** What all OGC services have in common: requests, replies, refusals and XML. */
@NullMarked
package io.tilefuse.ogc.ows;

import org.jspecify.annotations.NullMarked;
