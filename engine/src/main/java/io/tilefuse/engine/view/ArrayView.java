package io.tilefuse.engine.view;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.value.Encoding;
import io.tilefuse.binder.warp.Warp;
import io.tilefuse.engine.cluster.ResultPartition;
import io.tilefuse.engine.cut.CutPlan;
import io.tilefuse.engine.statement.Execution;
import io.tilefuse.engine.statement.PlanCache.KeptPlan;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.jit.Signature;
import io.tilefuse.jit.wasm.WasmModule;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Sampling;
import io.tilefuse.model.tile.Tile;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** A query's one array, of which only the cells that are asked for are computed. It holds a snapshot until closed. */
public final class ArrayView implements AutoCloseable {
    private static final long LOOK_MILLIS = 50;

    private final Execution execution;
    private final KeptPlan<Sampler> bound;
    private final Sampler array;
    private final String version;
    private final String dataVersion;

    ArrayView(Execution execution, KeptPlan<Sampler> bound, Sampler array, String version, String dataVersion) {
        this.execution = execution;
        this.bound = bound;
        this.array = array;
        this.version = version;
        this.dataVersion = dataVersion;
    }

    public ArrayOutline outline() {
        return array.outline();
    }

    /** Present if the query ends in {@code encode}. The cells are then those that the encoder would get. */
    public Optional<Encoding> encoding() {
        return array.encoding();
    }

    /** Two views of one open database that have the same version have the same cells, if they can be read at all. */
    public String version() {
        return version;
    }

    /**
     * The version of the arrays and files that the query reads, which all its bands and maps share. Unlike {@link #version}, it
     * stays until a change shows, so nothing may be cached under it.
     */
    public String dataVersion() {
        return dataVersion;
    }

    public Statement.Select select() {
        return bound.select();
    }

    /**
     * A text under which a client may keep cells and need not have them read again. Only reading shows whether a linked
     * file has changed, so a link's is new each time.
     */
    public String validator() {
        return execution.readsLinks() ? UUID.randomUUID().toString() : version;
    }

    /** One band of this view. Closing either closes both. */
    public ArrayView band(int n) {
        return new ArrayView(execution, bound, array.band(n), version + " band " + n, dataVersion);
    }

    /** This view with its axes x and y on another grid. Closing either closes both. */
    public ArrayView warped(Warp warp, int x, int y) {
        return new ArrayView(
                execution,
                bound,
                execution.attempt(() -> array.warped(warp, x, y)),
                version + UUID.randomUUID(),
                dataVersion);
    }

    /** Computes some cells. Missing ones and null values are holes in the tile. */
    public Tile sample(Sampling sampling) {
        return array.sample(sampling, execution);
    }

    /**
     * The plan for a sample of rows and columns and for those beside it, cut in two. Empty if no cut pays, or if nobody
     * may keep cells, since only reading them again shows whether they have changed.
     */
    public Optional<CutPlan> cut(Sampling sampling) {
        return execution.readsLinks() || execution.hasUnversionedInput()
                ? Optional.empty()
                : array.cut(sampling, execution);
    }

    /** Computes a sample's share of the {@linkplain CutPlan#cells first part} of its cut. */
    public Tile sample(Plan part, Sampling sampling) {
        return array.sample(part, sampling, execution);
    }

    /** A kernel for a browser, from the database's cache. */
    public WasmModule module(Signature signature) {
        return execution.attempt(() -> execution.resources().kernels().module(signature));
    }

    /** The cells in a box of offsets, as {@link #sample} gives them, for the database's cluster to compute. */
    public List<ResultPartition> portions(Domain offsets) {
        return execution.attempt(() -> array.portions(offsets, execution.resources()));
    }

    @Override
    public void close() {
        execution.close();
    }

    /** Does other work for this view's request, which takes its turns and stops with it. */
    public <T> T attempt(Supplier<T> work) {
        return execution.attemptHere(work);
    }

    /** Waits for what another thread computes, unless this view is stopped first. Empty if that thread gives up. */
    public <T> Optional<T> await(Future<T> other) {
        return execution.attempt(() -> {
            while (true) {
                try {
                    return Optional.of(other.get(LOOK_MILLIS, TimeUnit.MILLISECONDS));
                } catch (TimeoutException notYet) {
                    StopSignal.check();
                } catch (CancellationException | ExecutionException gaveUp) {
                    return Optional.empty();
                } catch (InterruptedException stopped) {
                    Thread.currentThread().interrupt();
                    throw ErrorCode.CANCELLED.error("the query was interrupted");
                }
            }
        });
    }
}
