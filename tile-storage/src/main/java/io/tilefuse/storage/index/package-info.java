/**
 * A copy-on-write R-tree of immutable pages. A region comes in and the entries that meet it go out; a batch of edits
 * comes in and a new root goes out. It holds the tiles of an array and, along one axis, the arrays of a collection.
 */
package io.tilefuse.storage.index;
