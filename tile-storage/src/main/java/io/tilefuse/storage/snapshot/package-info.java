/**
 * Reading one version. A catalog comes in, with what a transaction has laid over it, and collections and arrays go out.
 */
package io.tilefuse.storage.snapshot;
