/**
 * The catalog as rasdaman's texts, which scripts parse: {@code dbinfo}, and the virtual collections of types.
 */
package io.tilefuse.storage.listing;
