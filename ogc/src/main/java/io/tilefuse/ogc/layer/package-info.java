/** Arrays as the layers of WMS and WMTS: where they lie, which slices a request means, and their maps. */
@NullMarked
package io.tilefuse.ogc.layer;

import org.jspecify.annotations.NullMarked;
