package io.tilefuse.engine.run;

import io.tilefuse.engine.reuse.CacheCoverage;
import io.tilefuse.engine.reuse.PieceAssembler;
import io.tilefuse.engine.reuse.PiecePart;
import io.tilefuse.engine.reuse.PieceShape;
import io.tilefuse.engine.reuse.StageReuse;
import io.tilefuse.engine.schedule.TaskBatch;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.engine.task.FragmentRunner;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.engine.task.StageRunner;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import io.tilefuse.model.tile.ChannelPool;
import io.tilefuse.model.tile.Tile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** Puts a stage's outputs together from the cache's pieces, and has the stage's own runner compute only the rest. */
final class ReusingRunner implements StageRunner {
    private final Stage stage;
    private final StageRunner runner;
    private final StageReuse recall;
    private final PieceShape shape;
    private final Footprints footprints;
    private final Resources resources;
    private final Grid pieces;

    /** A box that goes into one of some regions, and its part if the cache had that before the run. */
    private record Task(int region, Domain gridStep, Domain box, Optional<PiecePart> known) {
        /** Tasks that read the same tiles follow each other, and states combine in one order wherever they come from. */
        static final Comparator<Task> ORDER = Comparator.comparingInt(Task::region)
                .thenComparing(Task::gridStep, CacheCoverage.BY_ORIGIN)
                .thenComparing(Task::box, CacheCoverage.BY_ORIGIN);
    }

    ReusingRunner(Stage stage, StageRunner runner, StageReuse recall, Footprints footprints, Resources resources) {
        this.stage = stage;
        this.runner = runner;
        this.recall = recall;
        this.shape = recall.shape();
        this.footprints = footprints;
        this.resources = resources;
        this.pieces = shape.isPartial()
                ? PieceGrid.of(stage, ((FragmentRunner) runner).tasks(), recall, resources.workers())
                : runner.grid();
    }

    @Override
    public Grid grid() {
        return runner.grid();
    }

    @Override
    public Tile compute(Domain region) {
        return assemble(List.of(region), ReusingRunner::inTurn, new Maker(Optional.empty()))
                .get(0);
    }

    @Override
    public Tile store(Domain region, Workers workers, ChannelPool pool) {
        return assemble(List.of(region), workers::forEach, new Maker(Optional.empty()))
                .get(0);
    }

    /** Where the blocks are few, the threads share the pieces of all of them, or else the work on each piece. */
    @Override
    public void computeAll(List<Domain> blocks, Workers workers, ObjIntConsumer<Tile> receiver) {
        if (blocks.size() >= workers.threads() * FragmentRunner.TASKS_PER_THREAD) {
            StageRunner.super.computeAll(blocks, workers, receiver);
            return;
        }
        List<Tile> tiles = shape.isPartial() || blocks.size() >= workers.threads()
                ? assemble(blocks, workers::forEach, new Maker(Optional.empty()))
                : assemble(blocks, ReusingRunner::inTurn, new Maker(Optional.of(workers)));
        for (int n = 0; n < tiles.size(); n++) {
            receiver.accept(tiles.get(n), n);
        }
    }

    private static void inTurn(int tasks, IntConsumer task) {
        IntStream.range(0, tasks).forEach(task);
    }

    private List<Tile> assemble(List<Domain> regions, BiConsumer<Integer, IntConsumer> forEach, Maker maker) {
        PieceAssembler projection = recall.projection();
        List<Tile> targets = regions.stream().map(projection::initial).toList();
        List<Task> tasks = tasks(regions);
        BiConsumer<Task, PiecePart> add =
                (task, part) -> projection.add(part, regions.get(task.region), targets.get(task.region));
        if (!shape.isPartial()) {
            forEach.accept(
                    tasks.size(), n -> parts(tasks.get(n), maker).forEach(part -> add.accept(tasks.get(n), part)));
            return targets;
        }
        // States wait for their turn to be combined, so only so many are made at a time.
        int threads = resources.workers().threads();
        long stateBytes = Math.max(targets.get(0).bytes(), Long.BYTES);
        int wave = (int) Math.max(threads, Math.min(tasks.size(), resources.memory() / 4 / threads / stateBytes));
        for (int first = 0; first < tasks.size(); first += wave) {
            List<Task> some = tasks.subList(first, Math.min(tasks.size(), first + wave));
            Map<Integer, List<PiecePart>> states = new ConcurrentSkipListMap<>();
            forEach.accept(some.size(), n -> states.put(n, parts(some.get(n), maker)));
            states.forEach((n, parts) -> parts.forEach(part -> add.accept(some.get(n), part)));
        }
        return targets;
    }

    private List<Task> tasks(List<Domain> regions) {
        List<Task> tasks = new ArrayList<>();
        for (int n = 0; n < regions.size(); n++) {
            int region = n;
            for (PiecePart part : recall.known().found()) {
                shape.within(part.box(), regions.get(n))
                        .ifPresent(box ->
                                tasks.add(new Task(region, pieces.steps(box), box, Optional.of(part.trimmedTo(box)))));
            }
            for (Domain missing : recall.known().missing()) {
                for (Domain box :
                        shape.within(missing, regions.get(n)).map(pieces::cut).orElse(List.of())) {
                    tasks.add(new Task(region, pieces.steps(box), box, Optional.empty()));
                }
            }
        }
        tasks.sort(Task.ORDER);
        return tasks;
    }

    private List<PiecePart> parts(Task task, Maker maker) {
        return task.known
                .map(part -> List.of(recall.use(part, false, maker)))
                .orElseGet(() -> recall.obtain(task.box, maker));
    }

    /** Computes pieces, on the thread that asks or else on all the workers. */
    private final class Maker implements StageReuse.Worker {
        private final Optional<Workers> workers;

        Maker(Optional<Workers> workers) {
            this.workers = workers;
        }

        @Override
        public Tile compute(Domain box) {
            resources.observer().missed(stage, box.cells());
            if (shape.isPartial()) {
                return ((FragmentRunner) runner).condense(box, shape.cellsOf(stage, box));
            }
            if (workers.isEmpty()) {
                return runner.compute(box);
            }
            Tile[] computed = new Tile[1];
            runner.computeAll(List.of(box), workers.get(), (tile, n) -> computed[n] = tile);
            return computed[0];
        }

        @Override
        public Map<ArraySource, List<Domain>> footprints(Domain box) {
            return footprints.of(space(box));
        }

        @Override
        public void willWait() {
            TaskBatch.leaveTurn();
        }

        @Override
        public void reused(Domain box, boolean awaited) {
            resources.observer().reused(stage, box.cells(), awaited);
            resources.ticket().meter().visit(stage.points(space(box)));
        }

        private Domain space(Domain box) {
            return shape.isPartial() ? box : stage.spaceOf(box);
        }
    }
}
