package io.tilefuse.formats.request;

import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.Tiles;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Some bands of a window of an array. The window keeps its coordinates. */
final class BandWindow implements TiledArray {
    private final TiledArray source;
    private final Domain window;
    private final CellType cellType;
    private final List<Integer> channels = new ArrayList<>();

    BandWindow(TiledArray source, Domain window, List<Integer> bands) {
        this.source = source;
        this.window = window;
        List<CellType> types = source.cellType().bands();
        int[] starts = new int[types.size() + 1];
        for (int band = 0; band < types.size(); band++) {
            starts[band + 1] = starts[band] + types.get(band).channels().size();
        }
        for (int band : bands) {
            IntStream.range(starts[band], starts[band + 1]).forEach(channels::add);
        }
        List<CellType> chosen = bands.stream().map(types::get).toList();
        if (bands.equals(IntStream.range(0, types.size()).boxed().toList())) {
            cellType = source.cellType();
        } else {
            cellType = chosen.size() == 1 ? chosen.get(0) : StructType.numbered(chosen);
        }
    }

    @Override
    public CellType cellType() {
        return cellType;
    }

    @Override
    public Domain domain() {
        return window;
    }

    @Override
    public boolean hasHoles() {
        return source.hasHoles();
    }

    @Override
    public Grid grid() {
        return source.grid();
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        return window.intersection(region).stream()
                .flatMap(wanted -> source.tiles(wanted).stream())
                .<TileRef>map(
                        tile -> new Part(tile, tile.box().intersection(window).orElseThrow(), channels))
                .toList();
    }

    private record Part(TileRef source, Domain box, List<Integer> channels) implements TileRef {
        @Override
        public Tile load() {
            Tile tile = source.load();
            return Tiles.crop(
                    new Tile(tile.shape(), channels.stream().map(tile::channel).toList()), source.box(), box);
        }
    }
}
