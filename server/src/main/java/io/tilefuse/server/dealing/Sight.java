package io.tilefuse.server.dealing;

import io.tilefuse.api.Request;
import io.tilefuse.views.TilePlace;
import io.tilefuse.views.ViewOptions;

/**
 * What a viewer looks at, once the server has bound it with that viewer's own rights.
 *
 * @param picture see {@link io.tilefuse.views.cut.CutMap#picture}
 */
record Sight(Request query, ViewOptions options, int level, String picture, double work) {
    TileKey key(TileSpot spot) {
        return new TileKey(picture, new TilePlace(level, spot.column(), spot.row()));
    }
}
