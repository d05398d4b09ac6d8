/** The OGC services. A request's parameters come in, and a document goes out; HTTP is the server's business. */
@NullMarked
package io.tilefuse.ogc;

import org.jspecify.annotations.NullMarked;
