package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.Atom;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Disjoint tiles for a region whose files overlap. The region is cut at the edges of the files. Where one file is left,
 * the tiles are its own. Where several are, a tile is made of the parts of them all, so each chunk is taken just as
 * often as it would be without the others.
 */
final class OverlaidTiles {
    /** A region that is no larger is cut no further. The edges of a deep stack of scenes would leave only slivers. */
    private static final long SMALL_CELLS = 1 << 16;

    private final FileLayers layers;

    private final List<Atom> types;
    private final BiFunction<PlacedFile, Domain, List<TileRef>> tilesOfFile;
    private final boolean remembers;
    private final List<List<TileRef>> all = new ArrayList<>();
    private final List<List<TileRef>> shared = new ArrayList<>();

    /** @param tilesOfFile gives the group's tiles of one file within a box, and cut to it */
    OverlaidTiles(
            CubeOutline cube,
            ChannelGroup group,
            List<PlacedFile> files,
            Domain region,
            BiFunction<PlacedFile, Domain, List<TileRef>> tilesOfFile) {
        this.layers = new FileLayers(files, cube.arrangement().rule(), cube.metadata(), cube.domain());

        this.types = cube.cellType().channels().subList(group.first(), group.first() + group.count());
        this.tilesOfFile = tilesOfFile;
        this.remembers = region.cells() <= PlannedChunks.TASK_CELLS;
        cut(PlacedRun.of(layers.files().stream().map(PlacedFile::layout).toList(), region), region);
    }

    List<TileRef> all() {
        return LazyLists.joined(all);
    }

    /** Those that are made of several files. */
    List<TileRef> shared() {
        return LazyLists.joined(shared);
    }

    private void cut(List<PlacedRun> runs, Domain within) {
        StopSignal.check();
        if (runs.isEmpty()) {
            return;
        }
        Domain region = runs.stream()
                .map(PlacedRun::box)
                .reduce(Domain::hull)
                .flatMap(within::intersection)
                .orElseThrow();
        if (runs.size() == 1) {
            all.add(tilesOf(runs.get(0), region));
            return;
        }
        List<Domain> halves = region.cells() <= SMALL_CELLS ? List.of() : PlacedRun.halves(runs, region);
        if (halves.isEmpty()) {
            List<Domain> boxes = region.cells() <= SMALL_CELLS
                    ? List.of(region)
                    : gridOf(runs.get(0), region).cut(region);
            List<TileRef> tiles = LazyLists.mapped(boxes, box -> new OverlaidTile(runs, box));
            all.add(remembers ? List.copyOf(tiles) : tiles);
            shared.add(tiles);
        }
        halves.forEach(half -> cut(PlacedRun.meeting(runs, half), half));
    }

    /** That of the file's chunks, or of several if they are small. */
    private Grid gridOf(PlacedRun run, Domain region) {
        VariableLayout layout = layers.files().get(run.file()).layout();
        Domain chunk = layout.toCube(layout.chunk(), layout.runsIn(region).get(0));
        for (int axis = chunk.dimension() - 1; axis >= 0; axis--) {
            while (chunk.cells() < SMALL_CELLS && chunk.extent(axis) < region.extent(axis)) {
                chunk = chunk.with(axis, chunk.lo(axis), chunk.hi(axis) + chunk.extent(axis));
            }
        }
        return new Grid(chunk);
    }

    private List<TileRef> tilesOf(PlacedRun run, Domain box) {
        return tilesOfFile.apply(
                layers.files().get(run.file()), run.box().intersection(box).orElseThrow());
    }

    private final class OverlaidTile implements TileRef {
        private final List<PlacedRun> runs;
        private final Domain box;
        private volatile @Nullable Tile loaded;

        /** Each of the runs meets the box. */
        OverlaidTile(List<PlacedRun> runs, Domain box) {
            this.runs = runs;
            this.box = box;
        }

        @Override
        public Domain box() {
            return box;
        }

        @Override
        public Tile load() {
            Tile cells = loaded;
            if (cells == null) {
                LayeredCanvas canvas = new LayeredCanvas(layers, box, types);
                for (PlacedRun run : runs) {
                    StopSignal.check();
                    tilesOf(run, box).forEach(part -> canvas.paste(run.file(), part.load(), part.box(), part.box(), 0));
                }
                cells = canvas.tile();
                loaded = remembers ? cells : null;
            }
            return cells;
        }

        @Override
        public boolean isCached() {
            return loaded != null;
        }

        @Override
        public List<Domain> decodedBoxes() {
            return runs.stream()
                    .flatMap(run -> tilesOf(run, box).stream())
                    .flatMap(part -> part.decodedBoxes().stream())
                    .toList();
        }
    }
}
