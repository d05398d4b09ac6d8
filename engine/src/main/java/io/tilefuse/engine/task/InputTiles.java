package io.tilefuse.engine.task;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the tiles that each input of a fragment may touch within one task. Inputs that read nearby parts of one array,
 * as its bands and a stencil's taps do, share one window onto it: one look-up, and one computation if it is computed.
 */
final class InputTiles {
    private static final class Window {
        private final TiledArray array;
        private Domain region;
        private @Nullable List<TileRef> tiles;

        Window(TiledArray array, Domain region) {
            this.array = array;
            this.region = region;
        }

        boolean widensTo(TiledArray other, Domain footprint) {
            if (!array.equals(other)) {
                return false;
            }
            Domain both = region.hull(footprint);
            if (both.cells() - region.cells() > footprint.cells()) {
                return false;
            }
            region = both;
            return true;
        }

        List<TileRef> tiles() {
            if (tiles == null) {
                tiles = array.tiles(region);
            }
            return tiles;
        }
    }

    private InputTiles() {}

    /** One list for each input. */
    static List<List<TileRef>> tiles(List<Access> inputs, List<Feed> feeds, Domain box) {
        List<List<TileRef>> tiles = new ArrayList<>();
        for (Optional<Window> window : open(inputs, feeds, box)) {
            tiles.add(window.isPresent() ? window.get().tiles() : List.of());
        }
        return tiles;
    }

    /** Tells what {@link #tiles} would look up. */
    static void foresee(List<Access> inputs, List<Feed> feeds, Domain box, Lookups lookups) {
        open(inputs, feeds, box).stream()
                .flatMap(Optional::stream)
                .distinct()
                .forEach(window -> lookups.add(window.array, window.region));
    }

    private static List<Optional<Window>> open(List<Access> inputs, List<Feed> feeds, Domain box) {
        List<Window> windows = new ArrayList<>();
        List<Optional<Window>> windowOf = new ArrayList<>();
        for (int n = 0; n < inputs.size(); n++) {
            TiledArray array = feeds.get(n).array();
            windowOf.add(inputs.get(n).footprint(box).map(footprint -> windowFor(windows, array, footprint)));
        }
        return windowOf;
    }

    private static Window windowFor(List<Window> windows, TiledArray array, Domain footprint) {
        for (Window window : windows) {
            if (window.widensTo(array, footprint)) {
                return window;
            }
        }
        windows.add(new Window(array, footprint));
        return windows.get(windows.size() - 1);
    }
}
