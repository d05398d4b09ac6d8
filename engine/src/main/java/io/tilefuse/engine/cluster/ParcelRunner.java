package io.tilefuse.engine.cluster;

import io.tilefuse.api.AccessRules;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Request;
import io.tilefuse.api.StorageException;
import io.tilefuse.engine.schedule.Scheduler;
import io.tilefuse.engine.schedule.Ticket;
import io.tilefuse.engine.schedule.WorkerPool;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.Feed;
import io.tilefuse.engine.task.Pipelined;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.TaskRunner;
import io.tilefuse.engine.wire.ArrayExcerpt;
import io.tilefuse.engine.wire.CellFinder;
import io.tilefuse.engine.wire.PackedTile;
import io.tilefuse.engine.wire.Parcel;
import io.tilefuse.engine.wire.ParcelInput;
import io.tilefuse.engine.wire.ParcelReport;
import io.tilefuse.engine.wire.StageRecipe;
import io.tilefuse.engine.wire.Wire;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.SourceAddress;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.tile.TileRef;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.storage.TileAddress;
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
    static final ParcelRunner OF_THIS_PROCESS = new ParcelRunner();

    private final Kernels kernels = new Kernels();
    private final Scheduler scheduler =
            new Scheduler(Scheduler.Limits.ofThreads(Runtime.getRuntime().availableProcessors()));
    private final StoreReaders readers = new StoreReaders();

    private ParcelRunner() {}

    /** Does the work of a cluster's task on this thread, and gives its outcome. It gives up once {@code stopped} is true. */
    public static byte[] execute(byte[] work, BooleanSupplier stopped) {
        return Wire.write(OF_THIS_PROCESS.run(work, stopped));
    }

    @SuppressWarnings("try") // The attachment works by being open.
    ParcelReport run(byte[] work, BooleanSupplier stopped) {
        Parcel parcel = Wire.read(work, Parcel.class);
        StopSignal signal = () -> {
            if (stopped.getAsBoolean()) {
                throw new CancellationException("the task was stopped");
            }
        };
        // Of this pool only the size is asked for, and spare threads to read ahead.
        try (WorkerPool threads = new WorkerPool(parcel.threads());
                Ticket ticket = scheduler.start(Request.of(""));
                StopSignal.Attachment attachment = signal.attach();
                ParcelCells cells =
                        new ParcelCells(readers.lend(parcel.stores()), Optional.ofNullable(parcel.files()))) {
            ReportRecorder recorder = new ReportRecorder(parcel.observed());
            Resources resources = new Resources(
                    new Workers(threads, ticket),
                    kernels,
                    parcel.engine(),
                    parcel.memory(),
                    Long.MAX_VALUE,
                    Long.MAX_VALUE,
                    () -> {
                        throw new IllegalStateException("a parcel keeps no stage, so it spills none");
                    },
                    recorder,
                    Optional.empty(),
                    Optional.empty());
            TaskRunner runner = new Unpacker(resources, recorder, cells).runner(parcel.recipe());
            List<PackedTile> tiles = parcel.pieces().stream()
                    .map(piece -> PackedTile.of(runner.compute(piece.output(), piece.tasks())))
                    .toList();
            return recorder.report(tiles, ticket.meter().visited());
        } catch (RasqlException mistake) {
            return new ParcelReport.Failed(mistake);
        } catch (StorageException failure) {
            // Its cause may be of a class that the other end knows by another name.
            return new ParcelReport.Failed(new StorageException(String.valueOf(failure.getMessage())));
        }
    }

    /** The stores and files that one parcel has open. */
    private static final class ParcelCells implements CellFinder, AutoCloseable {
        private final StoreReaders.Loan stores;
        private final FileAccess access;
        private final List<SourceAddress.Opened> opened = new ArrayList<>();

        ParcelCells(StoreReaders.Loan stores, Optional<AccessRules> files) {
            this.stores = stores;
            this.access = files.map(AccessRules::toAccess).orElseGet(FileAccess::none);
        }

        @Override
        public TileRef tile(TileAddress address) {
            return stores.tile(address);
        }

        @Override
        public ArraySource source(SourceAddress address) {
            SourceAddress.Opened source = address.open(access);
            opened.add(source);
            return source.source();
        }

        @Override
        public void close() {
            stores.close();
            opened.forEach(source -> source.release().run());
        }
    }

    /** Turns recipes into runners. Taps with one origin get one array, and so share their look-ups. */
    private static final class Unpacker {
        private final Resources resources;
        private final ReportRecorder recorder;
        private final CellFinder cells;
        private final IdentityHashMap<ParcelInput, TiledArray> arrays = new IdentityHashMap<>();

        Unpacker(Resources resources, ReportRecorder recorder, CellFinder cells) {
            this.resources = resources;
            this.recorder = recorder;
            this.cells = cells;
        }

        TaskRunner runner(StageRecipe recipe) {
            recorder.name(recipe.stage(), recipe.number());
            List<Feed> feeds = new ArrayList<>();
            for (StageRecipe.Tap tap : recipe.taps()) {
                TiledArray array = arrays.get(tap.origin());
                if (array == null) {
                    array = open(tap.origin());
                    arrays.put(tap.origin(), array);
                }
                feeds.add(new Feed(array, tap.channel(), tap.type(), tap.isMask()));
            }
            return TaskRunner.of(recipe.stage(), feeds, resources);
        }

        private TiledArray open(ParcelInput origin) {
            if (origin instanceof StageRecipe recipe) {
                return new Pipelined(recipe.stage(), runner(recipe));
            }
            if (origin instanceof ArrayExcerpt excerpt) {
                TiledArray array = excerpt.open(cells);
                recorder.name(array, excerpt.number());
                return array;
            }
            return Feed.of(new Leaf.Box(((ParcelInput.Extent) origin).domain())).array();
        }
    }
}
