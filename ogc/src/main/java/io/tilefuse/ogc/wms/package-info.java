/** The operations of WMS. */
@NullMarked
package io.tilefuse.ogc.wms;

import org.jspecify.annotations.NullMarked;
