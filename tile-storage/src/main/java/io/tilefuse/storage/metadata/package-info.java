/** The metadata of an array comes in, and the root of a tree of pages goes out; and the reverse. */
package io.tilefuse.storage.metadata;
