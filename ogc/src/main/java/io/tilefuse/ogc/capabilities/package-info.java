/** The documents in which each service lists what it offers. They read no cell. */
@NullMarked
package io.tilefuse.ogc.capabilities;

import org.jspecify.annotations.NullMarked;
