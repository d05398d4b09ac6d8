package io.tilefuse.storage.snapshot;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.array.CellOrigin;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.LinkEntry;
import io.tilefuse.storage.catalog.OverviewEntry;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.link.LinkIndex;
import io.tilefuse.storage.tiles.StoredTile;
import io.tilefuse.storage.tiles.TileSource;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** An array as one catalog, or one step of a change, has it. */
public final class ArrayVersion implements StoredArray {
    private final Repository repository;
    private final long collection;
    private final CellType cellType;
    private final ArrayEntry entry;
    private final TileSource source;
    private final BoxTree<StoredTile> index;
    private final boolean hasHoles;

    public ArrayVersion(Repository repository, long collection, CellType cellType, ArrayEntry entry) {
        this.repository = repository;
        this.collection = collection;
        this.cellType = cellType;
        this.entry = entry;
        source = new TileSource(repository.tiles(), entry.oid(), cellType.channels());
        index = new BoxTree<>(repository.pages(), source, entry.tiles());
        // Tiles are disjoint and lie within the domain, so they can only add up to it by filling it.
        hasHoles = entry.cellBytes() / cellType.bytes() < entry.domain().cells();
    }

    /** The id of the array's collection. */
    public long collection() {
        return collection;
    }

    public ArrayEntry entry() {
        return entry;
    }

    public TileSource source() {
        return source;
    }

    public BoxTree<StoredTile> index() {
        return index;
    }

    /** Another version of the same array. */
    public ArrayVersion with(ArrayEntry changed) {
        return new ArrayVersion(repository, collection, cellType, changed);
    }

    /** Lists every tile and index page of this version, and of its overviews, as garbage. */
    public void retire(Staging staging) {
        forEachRow(staging::retire);
    }

    /** Hands over the id of every tile and index page of this version, and of its overviews. */
    public void forEachRow(LongConsumer ids) {
        index.walk(ids, tile -> ids.accept(tile.id()));
        repository.metadata().pagesOf(entry.metadata()).walk(ids, piece -> {});
        overviewCells().ifPresent(cells -> cells.forEachRow(ids));
        linkedFiles().ifPresent(files -> files.walk(ids, file -> {}));
    }

    @Override
    public Optional<LinkIndex> linkedFiles() {
        return entry.link().map(link -> new LinkIndex(repository.pages(), link));
    }

    @Override
    public Map<String, String> importOptions() {
        return entry.importOptions();
    }

    public Optional<ArrayVersion> overviewCells() {
        return entry.overview().map(overview -> with(overview.cells()));
    }

    public ArrayVersion withOverview(Lattice lattice, ArrayVersion cells) {
        return with(entry.withOverview(Optional.of(new OverviewEntry(lattice, cells.entry))));
    }

    @Override
    public Optional<Overview> overview() {
        return entry.overview().map(overview -> new Overview(overview.lattice(), with(overview.cells())));
    }

    public ArrayVersion describedBy(Metadata metadata, Staging staging) {
        boolean fits = metadata.bands().size() == cellType.bands().size()
                && metadata.axes().size() == domain().dimension()
                && IntStream.range(0, domain().dimension())
                        .allMatch(n -> metadata.axes().get(n).coordinates().stream()
                                .allMatch(each -> each.size() == domain().extent(n)));
        if (!fits) {
            throw new IllegalArgumentException("the metadata does not fit " + this + " over " + domain());
        }
        return with(entry.withMetadata(repository.metadata().write(entry.metadata(), metadata, staging)));
    }

    @Override
    public Optional<Metadata> metadata() {
        return repository.metadata().read(entry.metadata());
    }

    @Override
    public long oid() {
        return entry.oid();
    }

    @Override
    public Layout layout() {
        return entry.layout();
    }

    @Override
    public long tileCount() {
        return entry.tiles().size();
    }

    @Override
    public long cellBytes() {
        return entry.cellBytes();
    }

    @Override
    public CellType cellType() {
        return cellType;
    }

    @Override
    public Domain domain() {
        return entry.domain();
    }

    @Override
    public boolean hasHoles() {
        return hasHoles;
    }

    /**
     * Integers with holes need a wider type on their way out, and xarray makes reals of them. So where they stand beside
     * reals, as flags do beside measurements, it is worth a look at the index to learn that the holes are not theirs.
     */
    @Override
    public boolean hasHoles(int channel) {
        List<Atom> types = cellType.channels();
        if (!hasHoles || types.get(channel).isFloating() || types.stream().noneMatch(Atom::isFloating)) {
            return hasHoles;
        }
        return repository.counts().of(this, channel) < domain().cells();
    }

    @Override
    public int readsAtOnce() {
        return repository.database().stores().all().size();
    }

    @Override
    public Grid grid() {
        return entry.grid();
    }

    @Override
    public List<TileRef> tiles(Domain region) {
        if (entry.link().isPresent()) {
            throw new IllegalStateException("the cells of " + this + " are in files");
        }
        return Collections.unmodifiableList(index.search(region));
    }

    @Override
    public List<CellOrigin> origins(Domain region) {
        return repository.tiles().merges().origins(index.search(region), region);
    }

    @Override
    public boolean equals(Object other) {
        return this == other
                || (other instanceof ArrayVersion that && entry.equals(that.entry) && cellType.equals(that.cellType));
    }

    @Override
    public int hashCode() {
        return Long.hashCode(oid());
    }

    @Override
    public String toString() {
        return "array " + oid();
    }

    @Override
    public String identity() {
        return Long.toString(oid());
    }

    @Override
    public String version() {
        // Holes written over holes replace no tile of the array, but may replace those of its overviews.
        return entry.oid() + " " + entry.domain() + entry.tiles() + entry.metadata() + entry.layout() + entry.grid()
                + entry.link().map(LinkEntry::toString).orElse("")
                + overviewCells().map(ArrayVersion::version).orElse("");
    }
}
