package io.tilefuse.storage.crash;

import io.tilefuse.api.StorageException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.Layout;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tile.Tiling;
import io.tilefuse.storage.Store;
import io.tilefuse.storage.contract.ArrayWriter;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import io.tilefuse.storage.contract.StoredArray;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/** Writes at random, and remembers what it may find after a crash at any moment. Its arrays lie where no other's do. */
final class Client {
    static final List<String> SHARED = List.of("left", "right");

    private static final long REGION = 1 << 20;

    /** Too many for H2 to keep the BLOB in its row. */
    private static final int TILE_CELLS = 100;

    private static final Layout LAYOUT = new Layout(
            new Tiling.Regular(Domain.ofExtents(TILE_CELLS), Tiling.DEFAULT_SIZE),
            "rpt_index",
            Layout.Compression.DEFAULT);

    record Place(String collection, long oid) {}

    /** A state that a crash may leave at the moments between two, both included. A tile is known by a hash. */
    private record Possible(int from, int until, Map<Place, List<Integer>> tiles) {}

    private final int number;
    private final Random random;
    private final IntSupplier clock;
    private final List<Possible> history = new ArrayList<>();
    private Map<Place, List<Integer>> acknowledged = Map.of();
    private Map<Place, List<Integer>> pending = Map.of();
    private int since;
    private boolean inDoubt;

    Client(int number, long seed, IntSupplier clock) {
        this.number = number;
        this.clock = clock;
        random = new Random(seed);
    }

    boolean isSure() {
        return !inDoubt;
    }

    /** One transaction. False if it failed. A client that cannot tell how one ended does no more. */
    boolean step(Store store) {
        if (inDoubt) {
            return false;
        }
        int began = clock.getAsInt();
        pending = new HashMap<>(acknowledged);
        List<Consumer<Change>> kinds = List.of(this::insert, this::insert, this::update, this::delete, this::load);
        try (Change change = store.change()) {
            (acknowledged.isEmpty() ? kinds.get(0) : kinds.get(random.nextInt(kinds.size()))).accept(change);
            Schedule.pause();
            change.commit();
        } catch (StorageException failure) {
            inDoubt = failure.getMessage().contains("may have been stored");
            history.add(new Possible(began, inDoubt ? Integer.MAX_VALUE : clock.getAsInt() - 1, pending));
            return false;
        }
        history.add(new Possible(since, clock.getAsInt() - 1, acknowledged));
        acknowledged = pending;
        since = began;
        return true;
    }

    /** To both shared collections, so that half a commit shows. */
    private void insert(Change change) {
        SHARED.forEach(collection -> insert(change, collection, 1 + random.nextInt(2)));
    }

    /** As an import does: a new collection with an array of many tiles, in place of the one before. */
    private void load(Change change) {
        String name = "of" + number;
        if (pending.keySet().removeIf(place -> place.collection().equals(name))) {
            change.dropCollection(name);
        }
        change.createCollection(name, "LongSet1");
        insert(change, name, 10 + random.nextInt(30));
    }

    private void insert(Change change, String collection, int tiles) {
        ArrayWriter writer = change.insert(collection, Atom.LONG, box(0, tiles), LAYOUT);
        fill(writer, new Place(collection, writer.before().oid()), Arrays.asList(new Integer[tiles]));
    }

    private void update(Change change) {
        Place place = any(false);
        List<Integer> tiles = new ArrayList<>(pending.get(place));
        int first = random.nextInt(tiles.size());
        fill(change.update(find(change, place), box(first, Math.min(3, tiles.size() - first))), place, tiles);
    }

    private void delete(Change change) {
        Place place = any(true);
        if (place != null) {
            change.delete(find(change, place));
            pending.remove(place);
        }
    }

    private Place any(boolean onlyShared) {
        List<Place> places = pending.keySet().stream()
                .filter(place -> !onlyShared || SHARED.contains(place.collection()))
                .sorted((one, other) -> Long.compare(one.oid(), other.oid()))
                .toList();
        return places.isEmpty() ? null : places.get(random.nextInt(places.size()));
    }

    private static StoredArray find(Change change, Place place) {
        return change.base().collection(place.collection()).arrays().stream()
                .filter(array -> array.oid() == place.oid())
                .findFirst()
                .orElseThrow(() -> new AssertionError("an acknowledged array is gone: " + place));
    }

    private Domain box(int firstTile, int tiles) {
        long lo = (number * REGION + firstTile) * TILE_CELLS;
        return Domain.of(new long[] {lo}, new long[] {lo + (long) tiles * TILE_CELLS - 1});
    }

    private void fill(ArrayWriter writer, Place place, List<Integer> tiles) {
        for (Domain box : writer.boxes()) {
            Channel cells = Channel.allocate(Atom.LONG, TILE_CELLS);
            for (int cell = 0; cell < TILE_CELLS; cell++) {
                cells.set(cell, random.nextInt());
            }
            tiles.set(indexOf(box), hash(cells));
            writer.put(box, new Tile(box, List.of(cells)));
            if (random.nextInt(8) == 0) {
                Schedule.pause();
            }
        }
        writer.finish();
        pending.put(place, tiles);
    }

    private static int indexOf(Domain box) {
        return (int) (box.lo(0) / TILE_CELLS % REGION);
    }

    private static int hash(Channel cells) {
        return Arrays.hashCode((int[]) cells.values());
    }

    /** Whether a crash at this moment may leave this client's arrays as the snapshot has them. */
    boolean accepts(Snapshot snapshot, int moment) {
        Map<Place, List<Integer>> found = new HashMap<>();
        for (String collection : snapshot.collectionNames()) {
            for (StoredArray array : snapshot.collection(collection).arrays()) {
                if (array.domain().lo(0) / TILE_CELLS / REGION == number) {
                    Integer[] tiles = new Integer[(int) (array.domain().cells() / TILE_CELLS)];
                    for (TileRef tile : array.tiles(array.domain())) {
                        tiles[indexOf(tile.box())] = hash(tile.load().channel(0));
                    }
                    found.put(new Place(collection, array.oid()), Arrays.asList(tiles));
                }
            }
        }
        return (since <= moment && found.equals(acknowledged))
                || history.stream()
                        .anyMatch(state ->
                                state.from() <= moment && moment <= state.until() && found.equals(state.tiles()));
    }
}
