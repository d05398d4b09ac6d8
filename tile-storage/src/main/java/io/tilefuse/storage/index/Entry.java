package io.tilefuse.storage.index;

import io.tilefuse.model.space.Domain;

/** Something that a tree holds at a place. The boxes of one tree's leaves are disjoint. */
public interface Entry {
    Domain box();
}
