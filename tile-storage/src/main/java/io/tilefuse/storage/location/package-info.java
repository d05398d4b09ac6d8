/** Where a database and its stores are. */
package io.tilefuse.storage.location;
