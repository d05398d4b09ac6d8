package io.tilefuse.engine.cluster;

import io.tilefuse.api.AccessRules;
import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.task.Feed;
import io.tilefuse.engine.task.Lookups;
import io.tilefuse.engine.task.Observer;
import io.tilefuse.engine.task.Pipelined;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.engine.wire.ArrayExcerpt;
import io.tilefuse.engine.wire.Cluster;
import io.tilefuse.engine.wire.Parcel;
import io.tilefuse.engine.wire.ParcelInput;
import io.tilefuse.engine.wire.ShippedTile;
import io.tilefuse.engine.wire.StageRecipe;
import io.tilefuse.engine.wire.Wire;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.SourceAddress;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.storage.TileAddress;
import io.tilefuse.storage.location.StoreAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Fills one parcel, and remembers what the numbers in its report stand for. */
final class ParcelBuilder {
    /** What an address adds to a parcel, roughly. */
    private static final int ADDRESS_BYTES = 128;

    private final TaskRunner runner;
    private final List<Stage> stages = new ArrayList<>();
    private final List<TiledArray> arrays = new ArrayList<>();
    private final Map<TiledArray, ParcelInput> origins = new HashMap<>();
    private final StageRecipe recipe;
    private final List<Parcel.Piece> pieces = new ArrayList<>();
    private final List<Integer> regionOfPiece = new ArrayList<>();
    private final String host;
    private final Optional<AccessRules> files;
    private int tasks;

    private long bytes;

    /** @param files is absent if executors cannot be told what they may read, so that the cells of files must travel */
    ParcelBuilder(TaskRunner runner, String host, Optional<AccessRules> files) {
        this.files = files;
        this.runner = runner;
        this.host = host;
        this.recipe = recipe(runner);
    }

    private StageRecipe recipe(TaskRunner of) {
        int number = stages.size();
        stages.add(of.stage());
        List<StageRecipe.Tap> taps = new ArrayList<>();
        for (Feed feed : of.feeds()) {
            ParcelInput origin = origins.get(feed.array());
            if (origin == null) {
                origin = origin(feed);
                origins.put(feed.array(), origin);
            }
            taps.add(new StageRecipe.Tap(origin, feed.channel(), feed.type(), feed.isMask()));
        }
        return new StageRecipe(number, of.stage(), taps);
    }

    private ParcelInput origin(Feed feed) {
        TiledArray array = feed.array();
        if (!feed.hasCells()) {
            return new ParcelInput.Extent(array.domain());
        }
        if (array instanceof Pipelined computed) {
            return recipe(computed.runner());
        }
        arrays.add(array);
        return new ArrayExcerpt(
                arrays.size() - 1,
                List.copyOf(array.cellType().channels()),
                array.domain(),
                array.hasHoles(),
                array.grid().unit(),
                new ArrayList<>());
    }

    /** Adds a task of the numbered region. Tasks with the same output share a state, so the executor reduces them. */
    void add(int region, Domain output, Domain task, List<Lookups.Lookup> lookups, boolean addressed) {
        int last = pieces.size() - 1;
        if (last < 0
                || regionOfPiece.get(last) != region
                || !pieces.get(last).output().equals(output)) {
            pieces.add(new Parcel.Piece(output, new ArrayList<>()));
            regionOfPiece.add(region);
            bytes += output.cells() * Atom.bytesOf(runner.stage().outputTypes());
        }
        pieces.get(pieces.size() - 1).tasks().add(task);
        tasks++;
        for (Lookups.Lookup lookup : lookups) {
            if (origins.get(lookup.array()) instanceof ArrayExcerpt excerpt && !excerpt.showedLately(lookup.region())) {
                addWindow(excerpt.windows(), lookup, addressed);
            }
        }
    }

    private void addWindow(List<ArrayExcerpt.Window> windows, Lookups.Lookup lookup, boolean addressed) {
        Optional<ArraySource> source = lookup.array().asSource();
        Optional<SourceAddress> address =
                files.flatMap(rules -> source).flatMap(array -> array.address(lookup.region()));
        if (address.isEmpty()) {
            windows.add(window(lookup, addressed));
            return;
        }
        bytes += ADDRESS_BYTES * lookup.array().grid().count(lookup.region());
        // Tasks follow each other through the same files, which are named once for a box that they fill.
        Domain region = lookup.region();
        while (!windows.isEmpty()
                && windows.get(windows.size() - 1) instanceof ArrayExcerpt.SourceWindow last
                && fillTheirHull(last.region(), region)) {
            region = region.hull(windows.remove(windows.size() - 1).region());
        }
        windows.add(new ArrayExcerpt.SourceWindow(
                region,
                region.equals(lookup.region())
                        ? address.get()
                        : source.orElseThrow().address(region).orElseThrow()));
    }

    private static boolean fillTheirHull(Domain one, Domain other) {
        long shared = one.intersection(other).map(Domain::cells).orElse(0L);
        return one.hull(other).cells() - one.cells() == other.cells() - shared;
    }

    /** Tiles go by their addresses, unless there are no stores that an executor could reach. */
    private ArrayExcerpt.Window window(Lookups.Lookup lookup, boolean addressed) {
        List<ShippedTile> tiles = new ArrayList<>();
        for (TileRef tile : lookup.array().tiles(lookup.region())) {
            StopSignal.check();
            Optional<TileAddress> address = addressed ? TileAddress.of(tile) : Optional.empty();
            ShippedTile sent = address.isPresent()
                    ? new ShippedTile.Stored(address.get())
                    : ShippedTile.carrying(tile, lookup.array().cellType().channels(), lookup.region());
            bytes += ADDRESS_BYTES + sent.bytes();
            tiles.add(sent);
        }
        return new ArrayExcerpt.TileWindow(lookup.region(), tiles);
    }

    int tasks() {
        return tasks;
    }

    /** Of the parcel and its report together. */
    long bytes() {
        return bytes;
    }

    Sealed seal(List<StoreAddress> stores, Resources resources) {
        Parcel parcel = new Parcel(
                stores,
                files.orElse(null),
                resources.engine(),
                resources.workers().threads(),
                resources.memory(),
                !resources.observer().equals(Observer.NONE),
                recipe,
                pieces);
        return new Sealed(
                new Cluster.Task(Wire.write(parcel), host),
                new Docket(
                        stages,
                        arrays,
                        regionOfPiece,
                        pieces.stream().map(Parcel.Piece::output).toList()));
    }

    /** A parcel that is ready to go. */
    record Sealed(Cluster.Task task, Docket docket) {}

    /** What stays behind to read the report by. Each piece has the number of its region, and the box of its outputs. */
    record Docket(List<Stage> stages, List<TiledArray> arrays, List<Integer> regions, List<Domain> outputs) {}
}
