package io.tilefuse.storage.write;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.tiles.PlacedTile;
import io.tilefuse.storage.tiling.OverviewPolicy;
import java.util.Optional;

/**
 * Sees to it that each version of an array has the overviews that {@link OverviewPolicy} gives it, with its own cells.
 *
 * <p>They are part of the array's entry, so they are published, rolled back and collected with it. A write carries along
 * those that it can. Any other is made at its end, by a pass over the array or the overview below.
 */
public record Overviews(Staging staging) {
    /** The draft that is to follow a write, given the array with its new domain and its old tiles. */
    public Optional<OverviewDraft> begin(ArrayVersion start, Optional<Metadata> meaning) {
        return start.tileCount() > 0
                ? OverviewDraft.continuing(start, staging)
                : OverviewPolicy.latticeOf(start, meaning, Long.MAX_VALUE)
                        .map(lattice -> OverviewDraft.empty(start, lattice, staging));
    }

    /** Ends a write, whose array has its tiles and its metadata. */
    public ArrayVersion finish(ArrayVersion array, Optional<OverviewDraft> draft) {
        return settled(
                draft.map(followed -> followed.attachTo(array)).orElse(array),
                OverviewPolicy.latticeOf(array, array.metadata(), array.cellBytes()));
    }

    /** An overview on another lattice than the wanted one is stale, since a write that it followed would have set that. */
    private ArrayVersion settled(ArrayVersion array, Optional<Lattice> wanted) {
        if (!array.overview().map(Overview::lattice).equals(wanted)) {
            ArrayVersion bare = without(array);
            return wanted.map(lattice -> built(bare, lattice)).orElse(bare);
        }
        return wanted.map(lattice -> array.withOverview(
                        lattice, settled(array.overviewCells().orElseThrow(), OverviewPolicy.after(lattice))))
                .orElse(array);
    }

    private ArrayVersion built(ArrayVersion array, Lattice lattice) {
        OverviewDraft draft = OverviewDraft.empty(array, lattice, staging);
        array.index().walk(page -> {}, tile -> {
            StopSignal.check();
            draft.follow(tile.box(), () -> new PlacedTile(tile.box(), tile.load()));
        });
        return draft.attachTo(array);
    }

    private ArrayVersion without(ArrayVersion array) {
        array.overviewCells().ifPresent(cells -> cells.retire(staging));
        return array.with(array.entry().withOverview(Optional.empty()));
    }

    /** Moves the overviews of an array whose own tiles have moved, as far as the same cells stay on their lattices. */
    ArrayVersion relocated(ArrayVersion moved, ArrayType type, Relocation relocation) {
        Optional<Lattice> lattice =
                moved.overview().flatMap(old -> old.lattice().continuedOver(moved.domain()));
        Optional<Relocation> image = lattice.flatMap(relocation::inImageOf);
        if (image.isEmpty()) {
            return without(moved);
        }
        ArrayVersion cells = TileMover.move(moved.overviewCells().orElseThrow(), type, image.get(), staging);
        return moved.withOverview(lattice.orElseThrow(), relocated(cells, type, image.get()));
    }
}
