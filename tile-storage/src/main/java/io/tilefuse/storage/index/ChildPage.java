package io.tilefuse.storage.index;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.TreeEntry;

/**
 * A page as its parent knows it.
 *
 * @param box the hull of the leaves below
 * @param size the number of leaves below
 */
record ChildPage(long page, Domain box, long size) implements TreeEntry {}
