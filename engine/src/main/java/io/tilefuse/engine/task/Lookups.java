package io.tilefuse.engine.task;

import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.List;

/** The regions of arrays that a task will ask for, found without running it. */
public final class Lookups {
    /** One call of {@link TiledArray#tiles}. */
    public record Lookup(TiledArray array, Domain region) {}

    private final List<Lookup> found = new ArrayList<>();

    private Lookups() {}

    public static List<Lookup> of(TaskRunner runner, Domain task) {
        Lookups lookups = new Lookups();
        runner.foresee(task, lookups);
        return lookups.found;
    }

    /** A pipelined array has no tiles of its own, so it passes the question on, block by block as it will be computed. */
    void add(TiledArray array, Domain region) {
        if (array instanceof Pipelined computed) {
            TaskRunner runner = computed.runner();
            for (Domain block : computed.blocks(region)) {
                for (Domain task : runner.tasks(block)) {
                    StopSignal.check();
                    runner.foresee(task, this);
                }
            }
        } else {
            found.add(new Lookup(array, region));
        }
    }
}
