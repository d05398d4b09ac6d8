package io.tilefuse.engine.explain;

import io.tilefuse.api.Engine;
import io.tilefuse.engine.task.Observer;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.tile.TileRef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Records what each stage of a query does, for {@code explain analyze}. */
public final class Profile implements Observer {
    private final Map<Stage, StageFigures> stages = new HashMap<>();
    private final StageFigures total = new StageFigures();
    private final Map<String, Share> executors = new TreeMap<>();

    private record Share(int tasks, int newKernels) {
        Share plus(Share other) {
            return new Share(tasks + other.tasks, newKernels + other.newKernels);
        }
    }

    @Override
    public void foundKernel(Stage stage, Kernels.Lookup lookup) {
        note(stage, figures -> figures.kernel(lookup));
    }

    @Override
    public void ranKernel(Stage stage, Engine engine, long nanos) {
        note(stage, figures -> figures.ran(Optional.of(engine), nanos));
    }

    @Override
    public void gathered(Stage stage, long nanos) {
        note(stage, figures -> figures.ran(Optional.empty(), nanos));
    }

    @Override
    public void scanned(Stage stage, long points) {
        note(stage, figures -> figures.scanned(points));
    }

    @Override
    public void reused(Stage stage, long points, boolean awaited) {
        note(stage, figures -> figures.reused(points, awaited));
    }

    @Override
    public void missed(Stage stage, long points) {
        note(stage, figures -> figures.missed(points));
    }

    @Override
    public void loading(Stage stage, TiledArray array, TileRef tile) {
        array.asSource().ifPresent(source -> {
            boolean cached = tile.isCached();
            note(stage, figures -> figures.read(source, tile, cached));
        });
    }

    @Override
    public synchronized void ranOn(String executor, int newKernels) {
        executors.merge(executor, new Share(1, newKernels), Share::plus);
    }

    /** Nothing, unless some tasks ran in other processes. */
    synchronized List<String> executorLines() {
        List<String> lines = new ArrayList<>();
        if (!executors.isEmpty()) {
            lines.add("executors: " + executors.size());
        }
        executors.forEach((name, share) ->
                lines.add("  executor %s: %d tasks, new kernels: %d".formatted(name, share.tasks, share.newKernels)));
        return lines;
    }

    private synchronized void note(Stage stage, Consumer<StageFigures> event) {
        event.accept(stages.computeIfAbsent(stage, first -> new StageFigures()));
        event.accept(total);
    }

    synchronized Optional<StageFigures> of(Stage stage) {
        return Optional.ofNullable(stages.get(stage));
    }

    StageFigures total() {
        return total;
    }
}
