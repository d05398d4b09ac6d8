/**
 * A database as one stream, in terms of types, arrays and cells. It has no ids or pages, so it can be read into any
 * base DBMS.
 */
@NullMarked
package io.tilefuse.storage.backup;

import org.jspecify.annotations.NullMarked;
