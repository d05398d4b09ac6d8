package io.tilefuse.storage.entry;

import io.tilefuse.model.space.Domain;

/** Something that a tree holds at a place. A search is quickest if the boxes of a tree's leaves are disjoint. */
public interface TreeEntry {
    Domain box();
}
