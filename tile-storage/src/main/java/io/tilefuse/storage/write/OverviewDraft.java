package io.tilefuse.storage.write;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TileCanvas;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.tiles.PlacedTile;
import io.tilefuse.storage.tiles.StoredTile;
import io.tilefuse.storage.tiling.BoxSets;
import io.tilefuse.storage.tiling.OverviewPolicy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The next version of an overview, which follows the cells that a write stores. Thread-safe.
 *
 * <p>It takes its share of each tile on the way to storage, so that nothing is read back. Those patches are far smaller
 * than its own tiles. They gather in memory, and are written together when they are many or the write ends.
 */
public final class OverviewDraft {
    private static final long MOST_PENDING_BYTES =
            Math.min(16 << 20, Runtime.getRuntime().maxMemory() / 64);

    /** The objects around a patch's cells. */
    private static final int PATCH_BYTES = 400;

    private final Lattice lattice;
    private final ArrayDraft draft;
    private final Optional<OverviewDraft> coarser;
    private final List<PlacedTile> pending = new ArrayList<>();
    private long pendingBytes;

    private OverviewDraft(Lattice lattice, ArrayVersion cells, Optional<OverviewDraft> coarser, Staging staging) {
        this.lattice = lattice;
        this.draft = new ArrayDraft(cells, staging);
        this.coarser = coarser;
    }

    /** An overview that is all holes, as are those above it. */
    static OverviewDraft empty(ArrayVersion array, Lattice lattice, Staging staging) {
        Grid grid = OverviewPolicy.gridOf(array, lattice);
        Layout layout = new Layout(
                new Tiling.Regular(grid.unit(), Tiling.DEFAULT_SIZE),
                array.layout().index(),
                array.layout().compression());
        ArrayVersion cells = array.with(ArrayEntry.empty(array.oid(), lattice.image(), layout, grid));
        return new OverviewDraft(
                lattice, cells, OverviewPolicy.after(lattice).map(next -> empty(cells, next, staging)), staging);
    }

    /** The overview that an array had before it grew, unless the growth has put other cells on the lattice. */
    static Optional<OverviewDraft> continuing(ArrayVersion grown, Staging staging) {
        return grown.entry()
                .overview()
                .flatMap(old -> old.lattice().continuedOver(grown.domain()).map(lattice -> {
                    ArrayVersion cells = grown.with(
                            old.cells().over(lattice.image(), old.cells().grid()));
                    return new OverviewDraft(lattice, cells, continuing(cells, staging), staging);
                }));
    }

    /** Takes the new cells of a region, which meets no other that this draft gets. They are fetched only if needed. */
    public void follow(Domain region, Supplier<PlacedTile> around) {
        lattice.image(region).ifPresent(part -> {
            PlacedTile patch = around.get().sampled(lattice, part);
            add(patch);
            coarser.ifPresent(next -> next.follow(part, () -> patch));
        });
    }

    private synchronized void add(PlacedTile patch) {
        pending.add(patch);
        pendingBytes += PATCH_BYTES + patch.cells().bytes();
        if (pendingBytes >= MOST_PENDING_BYTES) {
            writePending();
        }
    }

    /** The array with this as its overview. */
    synchronized ArrayVersion attachTo(ArrayVersion array) {
        writePending();
        ArrayVersion cells = coarser.map(next -> next.attachTo(draft.current())).orElseGet(draft::current);
        return array.withOverview(lattice, cells);
    }

    /** As in an update, old tiles keep their boxes, and the rest gets new ones that are merged when enough have gathered. */
    private void writePending() {
        ArrayVersion before = draft.current();
        Map<StoredTile, Set<PlacedTile>> rewritten = new LinkedHashMap<>();
        List<Domain> fresh = new ArrayList<>();
        bySlot(before.grid()).forEach((slot, patches) -> {
            Domain region = patches.stream()
                    .map(PlacedTile::box)
                    .reduce(Domain::hull)
                    .flatMap(slot::intersection)
                    .orElseThrow();
            List<StoredTile> old = before.index().search(region);
            for (StoredTile tile : old) {
                meeting(tile.box(), patches)
                        .forEach(patch -> rewritten
                                .computeIfAbsent(tile, first -> new HashSet<>())
                                .add(patch));
            }
            for (Domain gap :
                    BoxSets.subtract(region, old.stream().map(StoredTile::box).toList())) {
                write(before, gap, meeting(gap, patches));
                fresh.add(gap);
            }
        });
        rewritten.forEach((tile, patches) -> {
            draft.remove(tile);
            write(
                    before,
                    tile.box(),
                    Stream.concat(Stream.of(new PlacedTile(tile.box(), tile.load())), patches.stream()));
        });
        ThinTiles.merge(draft, fresh);
        pending.clear();
        pendingBytes = 0;
    }

    /** The pending patches that meet each box of the grid. */
    private Map<Domain, List<PlacedTile>> bySlot(Grid grid) {
        Map<Domain, List<PlacedTile>> slots = new LinkedHashMap<>();
        for (PlacedTile patch : pending) {
            for (Domain part : grid.cut(patch.box())) {
                slots.computeIfAbsent(BoxSets.gridBoxAround(grid, part), first -> new ArrayList<>())
                        .add(patch);
            }
        }
        return slots;
    }

    private static Stream<PlacedTile> meeting(Domain box, List<PlacedTile> patches) {
        return patches.stream().filter(patch -> patch.box().intersects(box));
    }

    /** A later layer covers an earlier one. */
    private void write(ArrayVersion overview, Domain box, Stream<PlacedTile> layers) {
        StopSignal.check();
        TileCanvas canvas = new TileCanvas(box, overview.source().channels(), false);
        layers.forEach(patch -> canvas.paste(patch.cells(), patch.box()));
        draft.add(box, canvas.tile());
    }
}
