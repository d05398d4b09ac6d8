package io.tilefuse.engine.reuse;

import io.tilefuse.api.Engine;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;

/** A plan as the cache knows it. */
public final class PlanReuse {
    private final ResultCache cache;
    private final Engine engine;
    private final SourceStamps sources = new SourceStamps();
    private final ComputationNames computations;

    /** Engines may differ in the last bits of a function, so each has pieces of its own. */
    public PlanReuse(ResultCache cache, List<Stage> stages, Engine engine) {
        this.cache = cache;
        this.engine = engine;
        this.computations = new ComputationNames(stages, sources);
    }

    /**
     * Looks up a request. It is empty if the stage is better computed as if there were no cache.
     *
     * @param wanted disjoint boxes: of the stage's space if the shape is partial, and else of its domain
     * @param cost of computing them all
     */
    public Optional<StageReuse> begin(Stage stage, PieceShape shape, List<Domain> wanted, double cost, int cellBytes) {
        Computation computation =
                (shape.isPartial() ? computations.ofPoints(stage) : computations.ofOutputs(stage)).orElse(null);
        if (computation == null) {
            return Optional.empty();
        }
        ContentHash name = new ContentHash.Writer()
                .add(computation.name())
                .add(shape.held())
                .add(engine)
                .finish();
        double points = wanted.stream().mapToDouble(Domain::cells).sum();
        double cells = wanted.stream()
                .mapToDouble(box -> shape.cellsOf(stage, box).cells())
                .sum();
        StageReuse recall = new StageReuse(
                cache, sources, new Computation(name, computation.space()), shape, stage.outputTypes(), cost / points);
        return Optional.of(recall).filter(begun -> begun.begin(wanted, cells * cellBytes));
    }
}
