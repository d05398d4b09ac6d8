package io.tilefuse.storage.maintenance;

import io.tilefuse.api.StorageException;
import io.tilefuse.storage.catalog.ArrayEntry;
import io.tilefuse.storage.catalog.Catalog;
import io.tilefuse.storage.catalog.CollectionEntry;
import io.tilefuse.storage.commit.Versions;
import io.tilefuse.storage.jdbc.BaseDatabase;
import io.tilefuse.storage.jdbc.Staging;
import io.tilefuse.storage.snapshot.CollectionVersion;
import io.tilefuse.storage.snapshot.Repository;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;

/**
 * Mends a database whose tables may be of different moments. It trusts only the roots of the collections, and works out
 * the rest from them again: which rows are garbage, and which OIDs are taken. It reads the indexes, and no tile.
 */
public final class Repair {
    private final Repository repository;
    private final Versions versions;
    private final LongStream.Builder reached = LongStream.builder();
    private final Set<Long> oids = new HashSet<>();

    /** Arrays whose OID another had before. */
    private final Map<CollectionEntry, List<ArrayEntry>> namesakes = new LinkedHashMap<>();

    private boolean reachedAll = true;

    private Repair(BaseDatabase database) {
        repository = Repository.over(database, 0);
        versions = new Versions(database);
    }

    /** Nobody else may use the database meanwhile, and none of its rows may be listed as garbage. */
    public static void run(BaseDatabase database) {
        Repair repair = new Repair(database);
        Catalog catalog = repair.versions.latest();
        catalog.collections().values().forEach(collection -> repair.survey(catalog, collection));
        // Below a page that cannot be read, rows that are in use would pass for garbage.
        if (repair.reachedAll) {
            long[] live = repair.reached.build().sorted().toArray();
            database.garbage().adopt(database.inventory().ranges(id -> Arrays.binarySearch(live, id) < 0));
            repair.attempt(repair::deleteGarbage);
        }
        repair.renumber();
    }

    private void survey(Catalog catalog, CollectionEntry collection) {
        CollectionVersion version = new CollectionVersion(
                repository, collection, catalog.types().setType(collection.setType()), Optional.empty());
        boolean whole = attempt(() -> repository.arraysOf(collection).walk(reached, array -> {
            if (!oids.add(array.oid())) {
                namesakes
                        .computeIfAbsent(collection, first -> new ArrayList<>())
                        .add(array);
            }
            attempt(() -> version.array(array).forEachRow(reached));
        }));
        if (!whole) {
            namesakes.remove(collection);
        }
    }

    /** What is lost stays for a check to name, and must not keep the rest from opening. */
    private boolean attempt(Runnable reading) {
        try {
            reading.run();
            return true;
        } catch (StorageException damage) {
            reachedAll = false;
            return false;
        }
    }

    /** A torn row can name a BLOB that was never stored. It must go before H2 gives that name to a new one. */
    private void deleteGarbage() {
        boolean more = true;
        while (more) {
            more = repository.database().garbage().deleteBatch(0, tile -> {}, page -> {});
        }
    }

    private void renumber() {
        try (Staging staging = repository.database().stage()) {
            versions.commit(staging, head -> {
                Catalog next = head.withOidTaken(oids.stream().reduce(1L, Math::max));
                for (Map.Entry<CollectionEntry, List<ArrayEntry>> arrays : namesakes.entrySet()) {
                    next = renumbered(next, arrays.getKey(), arrays.getValue(), staging);
                }
                return next;
            });
        }
    }

    private Catalog renumbered(Catalog catalog, CollectionEntry collection, List<ArrayEntry> old, Staging staging) {
        Catalog next = catalog;
        List<ArrayEntry> fresh = new ArrayList<>();
        for (ArrayEntry array : old) {
            fresh.add(array.withOid(next.nextOid()));
            next = next.withOidTaken(next.nextOid());
        }
        return next.withArrays(
                collection.id(),
                repository
                        .arraysOf(collection)
                        .edit(old.stream().map(ArrayEntry::box).toList(), fresh, staging));
    }
}
