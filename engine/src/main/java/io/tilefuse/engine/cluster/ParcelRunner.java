package io.tilefuse.engine.cluster;

import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.StorageException;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.schedule.Scheduler;
import io.tilefuse.engine.schedule.Threads;
import io.tilefuse.engine.schedule.Ticket;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.Feed;
import io.tilefuse.engine.task.Pipelined;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.engine.wire.Excerpt;
import io.tilefuse.engine.wire.Origin;
import io.tilefuse.engine.wire.PackedTile;
import io.tilefuse.engine.wire.Parcel;
import io.tilefuse.engine.wire.Recipe;
import io.tilefuse.engine.wire.Report;
import io.tilefuse.engine.wire.Wire;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.tree.Leaf;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/**
 * The engine's part of an executor. It runs parcels with the same runners as a statement's own threads use, and keeps
 * kernels and tiles from one parcel to the next.
 */
public final class ParcelRunner {
    public static final ParcelRunner OF_THIS_PROCESS = new ParcelRunner();

    private final Kernels kernels = new Kernels();
    private final Scheduler scheduler = new Scheduler(Settings.defaults());
    private final StoreReaders readers = new StoreReaders();

    private ParcelRunner() {}

    /** Runs a parcel on this thread. */
    @SuppressWarnings("try") // The attachment works by being open.
    public Report run(byte[] work, BooleanSupplier stopped) {
        Parcel parcel = Wire.read(work, Parcel.class);
        StopSignal signal = () -> {
            if (stopped.getAsBoolean()) {
                throw new CancellationException("the task was stopped");
            }
        };
        // No thread of this pool is ever started: only its size is asked for.
        try (Threads threads = new Threads(parcel.threads());
                Ticket ticket = scheduler.start(Request.of(""));
                StopSignal.Attachment attachment = signal.attach();
                StoreReaders.Loan stores = readers.lend(parcel.stores())) {
            Recorder recorder = new Recorder(parcel.observed());
            Resources resources = new Resources(
                    new Workers(threads, ticket),
                    kernels,
                    parcel.engine(),
                    parcel.memory(),
                    Long.MAX_VALUE,
                    () -> {
                        throw new IllegalStateException("a parcel keeps no stage, so it spills none");
                    },
                    recorder,
                    Optional.empty(),
                    Optional.empty());
            TaskRunner runner = new Unpacker(resources, recorder, stores).runner(parcel.recipe());
            List<PackedTile> tiles = parcel.pieces().stream()
                    .map(piece -> PackedTile.of(runner.compute(piece.output(), piece.tasks())))
                    .toList();
            return recorder.report(tiles, ticket.meter().visited());
        } catch (RasqlException mistake) {
            return new Report.Failed(mistake);
        } catch (StorageException failure) {
            // Its cause may be of a class that the other end knows by another name.
            return new Report.Failed(new StorageException(String.valueOf(failure.getMessage())));
        }
    }

    /** Turns recipes into runners. Taps with one origin get one array, and so share their look-ups. */
    private static final class Unpacker {
        private final Resources resources;
        private final Recorder recorder;
        private final StoreReaders.Loan stores;
        private final IdentityHashMap<Origin, TiledArray> arrays = new IdentityHashMap<>();

        Unpacker(Resources resources, Recorder recorder, StoreReaders.Loan stores) {
            this.resources = resources;
            this.recorder = recorder;
            this.stores = stores;
        }

        TaskRunner runner(Recipe recipe) {
            recorder.name(recipe.stage(), recipe.number());
            List<Feed> feeds = new ArrayList<>();
            for (Recipe.Tap tap : recipe.taps()) {
                TiledArray array = arrays.get(tap.origin());
                if (array == null) {
                    array = open(tap.origin());
                    arrays.put(tap.origin(), array);
                }
                feeds.add(new Feed(array, tap.channel(), tap.type(), tap.isMask()));
            }
            return TaskRunner.of(recipe.stage(), feeds, resources);
        }

        private TiledArray open(Origin origin) {
            if (origin instanceof Recipe recipe) {
                return new Pipelined(recipe.stage(), runner(recipe));
            }
            if (origin instanceof Excerpt excerpt) {
                TiledArray array = excerpt.open(stores::tile);
                recorder.name(array, excerpt.number());
                return array;
            }
            return Feed.of(new Leaf.Box(((Origin.Extent) origin).domain())).array();
        }
    }
}
