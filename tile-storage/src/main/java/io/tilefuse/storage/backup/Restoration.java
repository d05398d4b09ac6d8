package io.tilefuse.storage.backup;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.CellType;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.catalog.NamedTypes;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.link.LinkIndex;
import io.tilefuse.storage.link.LinkedFile;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.snapshot.Repository;
import io.tilefuse.storage.tiles.PlacedTile;
import io.tilefuse.storage.write.ArrayDraft;
import io.tilefuse.storage.write.OverviewDraft;
import io.tilefuse.storage.write.Overviews;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Fills an empty database, as one transaction. Arrays keep their OIDs, tiles and metadata. */
public final class Restoration implements DatabaseSink {
    private static final int MOST_PENDING_ARRAYS = 4096;

    private final Repository repository;
    private final Versions versions;
    private final Staging staging;

    private final List<ArrayEntry> pending = new ArrayList<>();
    private final List<LinkedFile> linkedFiles = new ArrayList<>();
    private Catalog catalog;
    private String collection = "";
    private @Nullable ArrayDraft array;
    private Optional<OverviewDraft> overview = Optional.empty();

    /** It fails at its end if anybody else has committed since now. */
    public Restoration(Repository repository, Versions versions, Staging staging) {
        this.repository = repository;
        this.versions = versions;
        this.staging = staging;
        Catalog empty = versions.refresh();
        catalog = empty;
        if (!empty.collections().isEmpty()
                || !empty.registry().isEmpty()
                || !empty.types().equals(Catalog.fresh().types())) {
            throw new StorageException(
                    "the database has collections, views, types or users already. Restore into a new one.");
        }
    }

    @Override
    public void catalog(long nextOid, NamedTypes types, SortedMap<String, String> registry) {
        catalog = new Catalog(catalog.version(), nextOid, types, new TreeMap<>(), registry);
    }

    @Override
    public void collection(String name, String setType) {
        finishArray();
        writePending();
        catalog = catalog.withNewCollection(name, setType, staging::newId);
        collection = name;
    }

    @Override
    public void array(ArrayEntry outline, Optional<Metadata> metadata) {
        finishArray();
        if (pending.size() == MOST_PENDING_ARRAYS) {
            writePending();
        }
        CellType cells =
                catalog.types().setType(collection().setType()).arrayType().cellType();
        ArrayVersion bare = new ArrayVersion(repository, collection().id(), cells, outline);
        array = new ArrayDraft(
                metadata.map(known -> bare.describedBy(known, staging)).orElse(bare), staging);
        overview = outline.link().isPresent() ? Optional.empty() : new Overviews(staging).begin(bare, metadata);
    }

    @Override
    public void tile(Domain box, Tile cells) {
        Objects.requireNonNull(array).add(box, cells);
        overview.ifPresent(follower -> follower.follow(box, () -> new PlacedTile(box, cells)));
    }

    @Override
    public void linkedFile(LinkedFile file) {
        linkedFiles.add(file);
    }

    @Override
    public void end() {
        finishArray();
        writePending();
        staging.keep();
        staging.prepare();
        versions.commit(staging, head -> {
            // A turn can be lost with its connection, and what another has committed since must not be replaced.
            if (head.version() != catalog.version()) {
                throw new StorageException(
                        "another process wrote to the database meanwhile, so nothing was restored. Restore into a new one.");
            }
            return catalog;
        });
    }

    private void finishArray() {
        if (array != null) {
            ArrayVersion whole = array.current();
            pending.add(whole.entry()
                    .link()
                    .map(link -> whole.entry()
                            .withLink(link.with(new LinkIndex(repository.pages(), link).holding(linkedFiles, staging))))
                    .orElseGet(
                            () -> new Overviews(staging).finish(whole, overview).entry()));
            linkedFiles.clear();
            array = null;
        }
    }

    private void writePending() {
        if (!pending.isEmpty()) {
            catalog = catalog.withArrays(
                    collection().id(), repository.arraysOf(collection()).edit(List.of(), pending, staging));
            pending.clear();
        }
    }

    private CollectionEntry collection() {
        return catalog.collection(collection, ErrorCode.UNKNOWN_COLLECTION);
    }
}
