package io.tilefuse.storage.entry;

import io.tilefuse.model.space.Domain;

/** Something that a tree holds at a place. The boxes of one tree's leaves are disjoint. */
public interface TreeEntry {
    Domain box();
}
