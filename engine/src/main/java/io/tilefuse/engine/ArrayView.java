package io.tilefuse.engine;

import io.tilefuse.api.Request;
import io.tilefuse.engine.run.Observer;
import io.tilefuse.engine.run.Run;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.ArrayOutline;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.Sampling;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.Tile;
import io.tilefuse.optimizer.Viewed;
import io.tilefuse.optimizer.value.Encoding;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A query's one array, of which only the cells that are asked for are computed. It holds a snapshot until closed. */
public final class ArrayView implements AutoCloseable {
    private static final long LOOK_MILLIS = 50;

    private final Execution execution;
    private final Viewed array;
    private final String version;

    private ArrayView(Execution execution, Viewed array, String version) {
        this.execution = execution;
        this.array = array;
        this.version = version;
    }

    /** Empty, with nothing done, if the statement is not a {@code select} of exactly one array. */
    public static Optional<ArrayView> open(Database database, Request request) {
        Execution execution = database.start(request);
        Optional<ArrayView> view = Optional.empty();
        try {
            view = execution.attempt(() -> bind(execution));
            return view;
        } finally {
            if (view.isEmpty()) {
                execution.close();
            }
        }
    }

    private static Optional<ArrayView> bind(Execution execution) {
        if (!(execution.parse() instanceof Statement.Select select)
                || select.into().isPresent()) {
            return Optional.empty();
        }
        Combinations combinations = new Combinations(execution.reader(Observer.NONE), select.from());
        int[] passing = combinations.passing(select.where());
        if (passing.length != 1) {
            return Optional.empty();
        }
        String version = execution.request().text() + combinations.versions(passing[0]);
        return combinations
                .planner(passing[0])
                .viewed(select.result())
                .map(array -> new ArrayView(execution, array, version));
    }

    public ArrayOutline outline() {
        return array.outline();
    }

    /** Present if the query ends in {@code encode}. The cells are then those that the encoder would get. */
    public Optional<Encoding> encoding() {
        return array.encoding();
    }

    /** Two views of one open database that have the same version have the same cells, unless they read files. */
    public String version() {
        return version;
    }

    /** One band of this view. Closing either closes both. */
    public ArrayView band(int n) {
        return new ArrayView(execution, array.band(n), version + " band " + n);
    }

    /** Computes some cells. Missing ones and null values are holes in the tile. */
    public Tile sample(Sampling sampling) {
        return execution.attempt(() ->
                new Run(array.sample(sampling), execution.reader(Observer.NONE).resources()).compute(sampling.shape()));
    }

    @Override
    public void close() {
        execution.close();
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
