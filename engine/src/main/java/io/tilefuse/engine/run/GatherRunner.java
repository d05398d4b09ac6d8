package io.tilefuse.engine.run;

import io.tilefuse.engine.schedule.Progress;
import io.tilefuse.model.Domain;
import io.tilefuse.model.Grid;
import io.tilefuse.model.Tile;
import io.tilefuse.model.TiledArray;
import io.tilefuse.model.plan.Gather;
import java.util.List;

/** Runs a gather, block by block. A place that no tile holds gives zero. */
final class GatherRunner implements StageRunner {
    static final int BLOCK_CELLS = 1 << 16;

    private final Gather gather;
    private final List<Feed> coordinates;
    private final List<Feed> sources;
    private final Observer observer;
    private final Progress progress;

    GatherRunner(Gather gather, List<Feed> coordinates, List<Feed> sources, Resources resources) {
        this.gather = gather;
        this.coordinates = coordinates;
        this.sources = sources;
        this.observer = resources.observer();
        this.progress = resources.ticket().meter();
    }

    @Override
    public Grid grid() {
        return TaskGrid.cubes(gather.domain(), BLOCK_CELLS);
    }

    @Override
    public Tile compute(Domain block) {
        Job.checkpoint();
        Places places = Places.of(block, gather.inputs(), coordinates);
        long start = System.nanoTime();
        Tile result = Tile.allocate(gather.outputTypes(), block);
        RecentTiles recent = new RecentTiles(gather, observer, 1);
        for (TiledArray array : sources.stream().map(Feed::array).distinct().toList()) {
            Router.route(places, array, (tile, moves) -> {
                for (int n = 0; n < sources.size(); n++) {
                    if (sources.get(n).array().equals(array)) {
                        moves.apply(sources.get(n).read(tile, ref -> recent.load(array, ref)), result.channel(n));
                    }
                }
            });
        }
        observer.gathered(gather, System.nanoTime() - start);
        progress.visit(block.cells());
        return result;
    }
}
