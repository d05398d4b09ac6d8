package io.tilefuse.storage.maintenance;

import io.tilefuse.api.CheckReport;
import io.tilefuse.api.StorageException;
import io.tilefuse.model.array.Overview;
import io.tilefuse.model.space.Lattice;
import io.tilefuse.storage.jdbc.IdInventory;
import io.tilefuse.storage.link.LinkIndex;
import io.tilefuse.storage.snapshot.ArrayVersion;
import io.tilefuse.storage.snapshot.CollectionVersion;
import io.tilefuse.storage.snapshot.LeasedSnapshot;
import io.tilefuse.storage.snapshot.Repository;
import io.tilefuse.storage.tiles.PlacedTile;
import io.tilefuse.storage.tiles.StoredTile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** Reads all of one version, and accounts for every row that is stored. It goes on past whatever is damaged. */
public final class IntegrityCheck {
    private static final int MOST_LISTED = 1000;

    private final Repository repository;
    private final Runnable checkpoint;
    private final boolean deleteLost;
    private final List<String> problems = new ArrayList<>();
    private final LongStream.Builder reached = LongStream.builder();
    private final LongStream.Builder oids = LongStream.builder();
    private boolean reachedAll = true;
    private long problemCount;
    private long arrays;
    private long tiles;
    private long storedBytes;

    /** @param deleteLost whether rows that nothing accounts for are to be deleted, and so are no problem */
    public IntegrityCheck(Repository repository, Runnable checkpoint, boolean deleteLost) {
        this.deleteLost = deleteLost;
        this.checkpoint = checkpoint;
        this.repository = repository;
    }

    /** The inventory must have been taken while the snapshot's version was the latest. */
    public CheckReport run(LeasedSnapshot snapshot, IdInventory inventory) {
        attempt("the catalog", repository.database()::readCatalog);
        for (String name : snapshot.collectionNames()) {
            reachedAll &= attempt(name, () -> collection((CollectionVersion) snapshot.collection(name)));
        }
        requireDistinctOids(snapshot.catalog().nextOid());
        attempt("the tables", () -> account(inventory));
        return new CheckReport(
                problems,
                String.format(
                        Locale.ROOT,
                        "Checked %s, %s and %s (%,d bytes): %s.",
                        count(snapshot.collectionNames().size(), "collection"),
                        count(arrays, "array"),
                        count(tiles, "tile"),
                        storedBytes,
                        problemCount == 0 ? "ok" : count(problemCount, "problem")));
    }

    private void collection(CollectionVersion collection) {
        String name = collection.name();
        long before = arrays;
        repository.arraysOf(collection.entry()).walk(reached, entry -> {
            arrays++;
            oids.add(entry.oid());
            reachedAll &= attempt(name + ", array " + entry.oid(), () -> array(name, collection.array(entry)));
        });
        require(arrays - before == collection.entry().arrays().size(), name, "the count of its arrays is wrong");
    }

    private void array(String collection, ArrayVersion array) {
        array(collection, array, 0, tile -> {});
        array.linkedFiles().ifPresent(index -> linkedFiles(collection, array, index));
    }

    /** Only the index is the database's. A query finds out whether the files are still as they were. */
    private void linkedFiles(String collection, ArrayVersion array, LinkIndex index) {
        LongAdder count = new LongAdder();
        index.walk(reached, file -> {
            checkpoint.run();
            count.increment();
            attempt(collection, file::open);
            require(
                    array.domain().contains(file.box())
                            && index.search(file.box()).contains(file),
                    collection,
                    "the linked file at " + file.box() + " is misplaced in the index");
        });
        require(count.sum() == index.size(), collection, "the count of its linked files is wrong");
    }

    /** @param level how many overviews lead from the collection's array to this one */
    private void array(String collection, ArrayVersion array, int level, Consumer<PlacedTile> reader) {
        String place = level == 0 ? collection : collection + ", overview 1:" + Overview.step(level - 1);
        Optional<Lattice> lattice = array.overview().map(Overview::lattice);
        CellHash wanted = new CellHash();
        CellHash found = new CellHash();
        long problemsBefore = problemCount;
        tiles(
                place,
                array,
                reader.andThen(tile -> lattice.ifPresent(
                        chosen -> chosen.image(tile.box()).ifPresent(part -> wanted.add(tile.sampled(chosen, part))))));
        array.overviewCells().ifPresent(cells -> array(collection, cells, level + 1, found::add));
        require(
                wanted.value() == found.value() || problemCount > problemsBefore,
                place,
                "the overview of " + array + " has other cells than the array. Re-tiling makes it anew");
    }

    private void tiles(String collection, ArrayVersion array, Consumer<PlacedTile> reader) {
        repository.metadata().pagesOf(array.entry().metadata()).walk(reached, piece -> {});
        attempt(collection, array::metadata);
        LongSummaryStatistics cellBytes = new LongSummaryStatistics();
        array.index().walk(reached, tile -> {
            cellBytes.accept(tile.cellBytes());
            tile(collection, array, tile, reader);
        });
        require(
                cellBytes.getCount() == array.tileCount() && cellBytes.getSum() == array.cellBytes(),
                collection,
                "the tiles of " + array + " do not add up to its size");
    }

    private void tile(String collection, ArrayVersion array, StoredTile tile, Consumer<PlacedTile> reader) {
        checkpoint.run();
        tiles++;
        storedBytes += tile.storedBytes();
        reached.add(tile.id());
        attempt(collection, () -> reader.accept(new PlacedTile(tile.box(), tile.load())));
        require(array.domain().contains(tile.box()), collection, tile + " lies outside its array");
        attempt(
                collection,
                () -> require(
                        array.index().search(tile.box()).equals(List.of(tile)),
                        collection,
                        tile + " overlaps another, or is misplaced in the index"));
    }

    private void requireDistinctOids(long next) {
        long[] taken = oids.build().sorted().toArray();
        for (int n = 0; n < taken.length; n++) {
            require(n == 0 || taken[n] != taken[n - 1], "the catalog", "two arrays have the OID " + taken[n]);
            require(taken[n] < next, "the catalog", "the OID " + taken[n] + " is in use, yet would be given out again");
        }
    }

    private void account(IdInventory inventory) {
        long[] live = reached.build().sorted().toArray();
        long doomed = Arrays.stream(live).filter(inventory::isGarbage).count();
        require(doomed == 0, "the tables", "in use, yet listed as garbage: " + count(doomed, "row"));
        LongPredicate isLost = id -> Arrays.binarySearch(live, id) < 0 && !inventory.isGarbage(id);
        if (deleteLost && problemCount == 0) {
            inventory.deleteRows(isLost);
        }
        // Below a damaged page, rows that are in use would pass for lost ones.
        long lost = reachedAll ? inventory.countRows(isLost) : 0;
        require(
                lost == 0,
                "the tables",
                "neither in use nor listed as garbage: " + count(lost, "row") + ". rasql compact frees the space");
    }

    private boolean attempt(String place, Runnable reading) {
        try {
            reading.run();
            return true;
        } catch (StorageException damage) {
            require(
                    false,
                    place,
                    String.valueOf(damage.getMessage()).lines().findFirst().orElse(""));
            return false;
        }
    }

    private void require(boolean holds, String place, String otherwise) {
        if (!holds && ++problemCount <= MOST_LISTED) {
            problems.add(place + ": " + otherwise);
        }
    }

    private static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
