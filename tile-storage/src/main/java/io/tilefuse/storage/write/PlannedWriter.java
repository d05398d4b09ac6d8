package io.tilefuse.storage.write;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.tiles.PlacedTile;
import io.tilefuse.storage.tiles.StoredTile;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Carries out a {@link WritePlan}. */
final class PlannedWriter implements ArrayWriter {
    private final StoredArray before;

    private final Map<Domain, StoredTile> rewritten;
    private final ArrayDraft draft;
    private final Consumer<ArrayVersion> whenFinished;
    private final Staging staging;
    private WritePlan plan;
    private Optional<Metadata> metadata;
    private boolean begun;
    private Optional<OverviewDraft> overview = Optional.empty();
    private volatile boolean finished;

    PlannedWriter(StoredArray before, WritePlan plan, Staging staging, Consumer<ArrayVersion> whenFinished) {
        this.before = before;
        this.plan = plan;
        this.staging = staging;
        metadata = before.metadata();
        this.whenFinished = whenFinished;

        rewritten = plan.rewritten().stream().collect(Collectors.toMap(StoredTile::box, tile -> tile));
        draft = new ArrayDraft(plan.start(), staging);
    }

    @Override
    public long oid() {
        return before.oid();
    }

    @Override
    public StoredArray before() {
        return before;
    }

    @Override
    public List<Domain> boxes() {
        return plan.boxes();
    }

    @Override
    public void confineTo(Function<Domain, List<Domain>> occupiedWithin) {
        plan = plan.confinedTo(occupiedWithin);
    }

    @Override
    public void put(Domain box, Tile tile) {
        requireUnfinished();
        if (!plan.start().domain().contains(box)) {
            throw new IllegalArgumentException(box + " is not a tile of " + before);
        }
        StoredTile old = rewritten.get(box);
        if (old != null) {
            draft.remove(old);
        }
        draft.add(box, tile);
        overview()
                .ifPresent(follower -> box.intersection(plan.region())
                        .ifPresent(changed -> follower.follow(changed, () -> new PlacedTile(box, tile))));
    }

    /** It begins with the first tile, by when a new array's axes have been described. */
    private synchronized Optional<OverviewDraft> overview() {
        if (!begun) {
            begun = true;
            overview = new Overviews(staging).begin(plan.start(), metadata);
        }
        return overview;
    }

    @Override
    public void describe(Metadata changed) {
        metadata = Optional.of(changed);
    }

    @Override
    public StoredArray finish() {
        requireUnfinished();
        finished = true;
        if (plan.mayLeaveThinTiles()) {
            ThinTiles.merge(draft, plan.territory().boxes());
        }
        ArrayVersion written = draft.current();
        ArrayVersion after = new Overviews(staging)
                .finish(
                        metadata.map(known -> written.describedBy(known, staging))
                                .orElse(written),
                        overview());
        whenFinished.accept(after);
        return after;
    }

    private void requireUnfinished() {
        if (finished) {
            throw new IllegalStateException("the writer of " + before + " has finished");
        }
    }
}
