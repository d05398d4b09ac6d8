package io.tilefuse.engine.run;

import io.tilefuse.engine.schedule.Prefetcher;
import io.tilefuse.engine.schedule.TimedOutputStream;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.formats.contract.CellSource;
import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.Channel;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A result's cells on their way to a reader who may pause at any moment, for any time.
 *
 * <p>If the reader keeps the stream waiting while another statement needs memory, the stream stands aside. What is left
 * of its slab and the stages that were computed first go to temporary files, the run is dropped with the slab that it
 * made ahead, and its memory is given back. When the reader has had the rest of the slab, a new run queues for memory
 * and goes on from the next. So every grant yields at least one slab, and no blocking stage is computed twice.
 *
 * <p>The encoder is stuck in a write meanwhile, and keeps what it was last given. That is why it is given small copies.
 */
public final class ResultStream implements CellSource {
    private static final int PIECE_BYTES = 128 << 10;

    /** Turns cells into bytes. */
    public interface CellWriter {
        void write(CellSource cells, OutputStream out) throws IOException;
    }

    private record Running(Run run, Prefetcher<Tile> slabs) {}

    private final Plan plan;
    private final Resources resources;
    private final TimedOutputStream delivery;
    private final Grid slabs;

    /** Each is made when it is wanted, and may take its arrays from the pool that it is given. */
    private final Deque<Function<ChannelPool, Tile>> pieces = new ArrayDeque<>();

    private final ChannelPool pieceArrays = new ChannelPool();

    private int slabsTaken;
    private @Nullable Running running;
    private Run.StagesSetAside setAside = Run.StagesSetAside.NONE;
    private @Nullable TileSpill restOfSlab;
    private @Nullable RuntimeException failure;

    private ResultStream(Plan plan, Resources resources, OutputStream reader) {
        this.plan = plan;
        this.resources = resources;
        this.delivery = resources.ticket().deliver(reader, this::standAside);
        Run run = new Run(plan, resources);
        this.slabs = run.slabs();
        start(run);
    }

    /** Computes a plan's result, and has the writer send it to the reader, on this thread. */
    public static void send(Plan plan, Resources resources, CellWriter writer, OutputStream reader) throws IOException {
        ResultStream stream = new ResultStream(plan, resources, reader);
        try {
            writer.write(stream, stream.delivery);
        } finally {
            stream.end();
        }
    }

    @Override
    public synchronized @Nullable Tile next() {
        resources.ticket().throwIfStopped();
        if (failure != null) {
            throw failure;
        }
        if (pieces.isEmpty()) {
            discardRestOfSlab();
            if (slabsTaken == slabs.count(plan.root().domain())) {
                return null;
            }
            cut((running == null ? resume() : running).slabs.next());
            slabsTaken++;
        }
        pieceArrays.takeBack();
        return pieces.remove().apply(pieceArrays);
    }

    @Override
    public void forEach(int tasks, IntConsumer task) {
        resources.workers().forEach(tasks, task);
    }

    private synchronized Running start(Run run) {
        running = new Running(run, run.stream(slabs, slabsTaken, twoPoolsInTurn()));
        delivery.granted();
        return running;
    }

    /** A slab is begun only when all pieces of the one before the last have been copied, so it can have those arrays. */
    private static IntFunction<ChannelPool> twoPoolsInTurn() {
        List<ChannelPool> pools = List.of(new ChannelPool(), new ChannelPool());
        return slab -> {
            ChannelPool pool = pools.get(slab % pools.size());
            pool.takeBack();
            return pool;
        };
    }

    private Running resume() {
        Domain all = plan.domain();
        long layersSent = slabs.part(plan.root().domain(), slabsTaken).lo(0);
        return start(new Run(plan, all.with(0, all.lo(0) + layersSent, all.hi(0)), resources, 0, setAside));
    }

    private void cut(Tile slab) {
        int most = (int) Math.max(1, PIECE_BYTES / (slab.bytes() / slab.cells()));
        for (int done = 0; done < slab.cells(); done += most) {
            int first = done;
            pieces.add(pool -> copy(slab, first, Math.min(most, slab.cells() - first), pool));
        }
    }

    private static Tile copy(Tile slab, int first, int count, ChannelPool pool) {
        List<Channel> channels = new ArrayList<>();
        for (Channel whole : slab.channels()) {
            Object values = pool.take(whole.type(), count).values();
            System.arraycopy(whole.values(), first, values, 0, count);
            byte[] present = whole.present();
            channels.add(new Channel(
                    whole.type(), values, present == null ? null : Arrays.copyOfRange(present, first, first + count)));
        }
        return new Tile(Domain.ofExtents(count), channels);
    }

    /** A stream that is still computing is not waiting for its reader alone, and will be asked again. */
    private synchronized void standAside() {
        if (running == null || !running.slabs.isIdle() || !delivery.isHeldUp()) {
            return;
        }
        try {
            setAside = running.run.setAside();
            TileSpill spill = new TileSpill();
            restOfSlab = spill;
            for (int left = pieces.size(); left > 0; left--) {
                Supplier<Tile> kept = spill.keep(pieces.remove().apply(new ChannelPool()));
                pieces.add(pool -> kept.get());
            }
        } catch (RuntimeException diskIsFull) {
            failure = diskIsFull;
            pieces.clear();
        }
        running.run.close();
        running = null;
        delivery.release();
    }

    private synchronized void end() {
        if (running == null) {
            setAside.spills().forEach(TileSpill::close);
        } else {
            running.run.close();
        }
        running = null;
        delivery.release();
        discardRestOfSlab();
    }

    private void discardRestOfSlab() {
        if (restOfSlab != null) {
            restOfSlab.close();
            restOfSlab = null;
        }
    }
}
