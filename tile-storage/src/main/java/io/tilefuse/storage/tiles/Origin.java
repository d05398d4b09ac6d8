package io.tilefuse.storage.tiles;

import io.tilefuse.model.space.Domain;

/** A tile as it was written, in its place. Equal origins have equal cells, whichever tiles hold them now. */
public record Origin(long tile, Domain box) {}
