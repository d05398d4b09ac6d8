/** From a coverage to its documents: descriptions and whole coverages, in GML for CIS 1.0 and 1.1, and in JSON for 1.1. */
@NullMarked
package io.tilefuse.ogc.gml;

import org.jspecify.annotations.NullMarked;
