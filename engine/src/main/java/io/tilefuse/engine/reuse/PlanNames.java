package io.tilefuse.engine.reuse;

import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.plan.Stage;
import java.util.List;
import java.util.Optional;

/** Names whole results, for a cache outside this process, which can compare nothing but names. */
public final class PlanNames {
    private PlanNames() {}

    /** Two plans of this process that have the same name give the same cells. Empty for one that reads what has none. */
    public static Optional<String> of(Plan plan) {
        List<Stage> stages = plan.stages();
        return new ComputationNames(stages, new SourceStamps())
                .ofOutputs(plan.root())
                .map(computation -> {
                    ContentHash.Writer words = new ContentHash.Writer().add(computation.name());
                    computation.space().axes().forEach(words::add);
                    plan.root().inputs().forEach(input -> words.add(input.needed()));
                    stages.stream()
                            .flatMap(stage -> stage.supplies().stream())
                            .flatMap(supply -> supply.source().stream())
                            .forEach(source -> words.add(source.version()).add(source.domain()));
                    return words.finish().toString();
                });
    }
}
