package io.tilefuse.engine.task;

import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Gather;
import io.tilefuse.model.plan.Ranking;
import io.tilefuse.model.plan.Remap;
import io.tilefuse.model.plan.Scan;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.plan.StageVisitor;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tile;
import java.util.List;

/** A runner whose work falls into tasks that another process can run, given the tiles that they look up. */
public sealed interface TaskRunner extends StageRunner
        permits FoldRunner, FragmentRunner, GatherRunner, RankingRunner, RemapRunner, SlideRunner {
    static TaskRunner of(Stage stage, List<Feed> feeds, Resources resources) {
        return stage.accept(new StageVisitor<TaskRunner>() {
            @Override
            public TaskRunner fragment(Fragment fragment) {
                return new FragmentRunner(fragment, feeds, resources);
            }

            @Override
            public TaskRunner gather(Gather gather) {
                int inputs = gather.inputs().size();
                return new GatherRunner(
                        gather, feeds.subList(0, inputs), feeds.subList(inputs, feeds.size()), resources);
            }

            @Override
            public TaskRunner ranking(Ranking ranking) {
                return new RankingRunner(ranking, feeds.get(0), resources);
            }

            @Override
            public TaskRunner remap(Remap remap) {
                return new RemapRunner(remap, feeds, resources);
            }

            @Override
            public TaskRunner scan(Scan scan) {
                return scan.members().slide()
                        ? new SlideRunner(scan, feeds, resources)
                        : new FoldRunner(scan, feeds, resources);
            }
        });
    }

    Stage stage();

    /** One for each of the stage's supplies. */
    List<Feed> feeds();

    /** Says, before any task runs, how many points they will visit in all. */
    default void expect(long points) {}

    /** Whether the tasks of a region are few enough to be listed. */
    default boolean isDivisible() {
        return true;
    }

    /** The boxes of the tasks that make a region. */
    default List<Domain> tasks(Domain region) {
        return List.of(region);
    }

    /** The outputs that a task of a region adds to. */
    default Domain outputOf(Domain task, Domain region) {
        return region;
    }

    /** Tells each region of an array that the task will look up, and does not run it. */
    void foresee(Domain task, Lookups lookups);

    /** Runs some tasks that have the same outputs, on this thread. If they are not all, the result is a partial state. */
    default Tile compute(Domain output, List<Domain> tasks) {
        return compute(output);
    }
}
