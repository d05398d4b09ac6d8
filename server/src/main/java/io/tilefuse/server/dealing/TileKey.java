package io.tilefuse.server.dealing;

import io.tilefuse.views.TilePlace;

/** A tile of a {@linkplain io.tilefuse.views.cut.CutMap#picture picture}. */
record TileKey(String picture, TilePlace place) {}
