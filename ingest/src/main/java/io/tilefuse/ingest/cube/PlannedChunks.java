package io.tilefuse.ingest.cube;

import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.cells.KeptChunks;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.array.ReadPlan;
import io.tilefuse.model.array.ReadPlan.ReadManner;
import io.tilefuse.model.array.ReadPlan.ReadPass;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The tiles of one group of channels, for one run of a query, which decodes each chunk once.
 *
 * <p>A query seldom takes chunks as they are. A percentile along time wants a few rows of every day's map, and then
 * comes back for the next rows. So a tile here is just the part of a chunk that was asked for. The plan says how many
 * of a chunk's cells the run is going to take in all, and {@link KeptChunks} holds it until they have been taken.
 *
 * <p>Threads that go through the same chunks would all wait for the one that is in front. Instead, whoever would have
 * to wait decodes the next chunk that the plan is sure to need, in the order of the files.
 */
final class PlannedChunks {
    /** Smaller chunks, such as a TIFF's strips, cost more to hand out than to decode. They are read in batches. */
    private static final long SMALL_CHUNK_CELLS = 1 << 15;

    private static final long BATCH_CELLS = 1 << 18;

    /** The tiles of a region that is no larger stay with whoever asked for them, who may load each many times. */
    static final long TASK_CELLS = 1 << 22;

    /** A run that decodes no more than this shares its chunks with later ones. A scan would only push theirs out. */
    private static final long SMALL_RUN_BYTES = 16 << 20;

    private final ChannelGroup group;
    private final Function<Domain, List<PlacedFile>> search;
    private final ChunkDecoder decoder;
    private final Domain domain;
    private final ReadPlan plan;
    private final KeptChunks kept;
    private final boolean isSmall;
    private final boolean batches;
    private final Lookahead lookahead = new Lookahead();

    PlannedChunks(
            CubeOutline cube,
            ChannelGroup group,
            Function<Domain, List<PlacedFile>> search,
            ChunkDecoder decoder,
            ReadPlan plan) {
        this.group = group;
        this.search = search;
        this.decoder = decoder;
        this.domain = cube.domain();
        this.plan = plan;
        this.kept = new KeptChunks(plan);
        Grid chunks = new Grid(group.chunk());
        double decodedBytes = plan.passes().stream()
                        .mapToDouble(pass -> (double) chunks.count(pass.region()))
                        .sum()
                * (double) group.chunk().cells()
                * Atom.bytesOf(cube.cellType().channels().subList(group.first(), group.first() + group.count()));
        this.isSmall = decodedBytes <= Math.min(SMALL_RUN_BYTES, RecentValues.MOST_BYTES / 4.0);
        // The chunks of a batch are fetched one after another, and all of them.
        this.batches = cube.readsAtOnce() == 1 && !plan.has(ReadManner.SCATTERED);
    }

    Grid grid() {
        return new Grid(batchOf(group.chunk()));
    }

    private Domain batchOf(Domain chunk) {
        Domain batch = chunk;
        for (int axis = chunk.dimension() - 1; axis >= 0 && batches && chunk.cells() < SMALL_CHUNK_CELLS; axis--) {
            while (2 * batch.cells() <= BATCH_CELLS && batch.extent(axis) < domain.extent(axis)) {
                batch = batch.with(axis, batch.lo(axis), batch.hi(axis) + batch.extent(axis));
            }
        }
        return batch;
    }

    List<TileRef> tiles(Domain region) {
        return LazyLists.joined(search.apply(region).stream()
                .map(file -> tiles(file, region, region))
                .toList());
    }

    /** Those of one file, within a box of the region that was asked for. */
    List<TileRef> tiles(PlacedFile file, Domain box, Domain region) {
        List<ChunkPart> parts = partsOf(file, box);
        return region.cells() <= TASK_CELLS
                ? parts.stream().<TileRef>map(part -> new PartTile(part, true)).toList()
                : LazyLists.mapped(parts, part -> new PartTile(part, false));
    }

    private List<ChunkPart> partsOf(PlacedFile file, Domain region) {
        return ChunkPart.of(file, new Grid(batchOf(file.layout().chunk())), region);
    }

    private final class PartTile implements TileRef {
        private final ChunkPart part;
        private final Domain box;
        private final boolean remembers;
        private volatile @Nullable Tile loaded;

        PartTile(ChunkPart part, boolean remembers) {
            this.part = part;
            this.box = part.inCube();
            this.remembers = remembers;
        }

        @Override
        public Domain box() {
            return box;
        }

        @Override
        public Tile load() {
            Tile cells = loaded;
            if (cells == null) {
                cells = group.selectFrom(kept.take(needOf(part), part.inFile(), lookahead::decodeNext), part.file());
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
            return ChunkPart.of(part.file(), new Grid(part.file().layout().chunk()), box).stream()
                    .map(chunk -> chunk.widened().inCube())
                    .toList();
        }
    }

    /** What the plan wants of the chunk that a part lies in. */
    private KeptChunks.ChunkNeed needOf(ChunkPart part) {
        PlacedFile file = part.file();
        VariableLayout layout = file.layout();
        Domain chunk = part.chunk();
        Domain wanted = part.inFile();
        long cells = 0;
        for (StepRun run : layout.runsOf(chunk)) {
            Domain place =
                    layout.toCube(chunk, run).intersection(layout.placeOf(run)).orElseThrow();
            cells += plan.cellsTakenOf(place);
            for (ReadPass pass : plan.passes()) {
                wanted = place.intersection(pass.region())
                        .map(read -> layout.toFile(read, run))
                        .map(wanted::hull)
                        .orElse(wanted);
            }
        }
        Domain box = wanted;
        return new KeptChunks.ChunkNeed(
                List.of(file.box(), file.file().sortKey(), layout.reading().variable()),
                part.chunks()
                        .steps(layout.whole())
                        .offsetOf(part.chunks().steps(chunk).origin()),
                box,
                cells,
                () -> isSmall ? decoder.recall(file, box) : decoder.decode(file, box));
    }

    /** Goes once through the chunks that are sure to be needed. */
    private final class Lookahead {
        private int nextPass;
        private Iterator<List<ChunkPart>> files = Collections.emptyIterator();
        private Iterator<ChunkPart> parts = Collections.emptyIterator();

        /** Says whether there was one that nobody had begun. */
        boolean decodeNext() {
            for (Optional<ChunkPart> part = next(); part.isPresent(); part = next()) {
                if (kept.prepare(needOf(part.get()))) {
                    return true;
                }
            }
            return false;
        }

        private synchronized Optional<ChunkPart> next() {
            while (!parts.hasNext()) {
                if (files.hasNext()) {
                    parts = files.next().iterator();
                } else if (nextPass == plan.passes().size()) {
                    return Optional.empty();
                } else {
                    ReadPass pass = plan.passes().get(nextPass++);
                    if (pass.manner() != ReadManner.SCATTERED) {
                        files = LazyLists.mapped(search.apply(pass.region()), file -> partsOf(file, pass.region()))
                                .iterator();
                    }
                }
            }
            return Optional.of(parts.next());
        }
    }
}
