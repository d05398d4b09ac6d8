package io.tilefuse.engine.statement;

import io.tilefuse.api.ExportFormat;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.cells.RecentValues;
import io.tilefuse.grammar.syntax.Statement;
import java.util.Map;
import java.util.Optional;

/**
 * What the texts of recent {@code select}s were parsed and bound to. Maps and dashboards send one query again and again,
 * and planning it can take as long as running it. No result is kept. Thread-safe.
 *
 * @param <P> what a query is bound to
 */
public final class PlanCache<P> {
    private static final int MOST_CHARACTERS = 1 << 20;

    /** A short query counts as this long. */
    private static final int LEAST_CHARACTERS = MOST_CHARACTERS / 128;

    /** All of a request that bears on its plan. */
    public record PlanKey(
            String text, Optional<Statement> tree, Optional<ExportFormat> export, boolean optimized, boolean map) {}

    /**
     * A query's syntax tree, and its plan for one version of its arrays.
     *
     * @param structs decide how a text parses
     */
    public record KeptPlan<P>(Map<String, StructType> structs, Statement.Select select, String version, P plan) {}

    private record WeighedPlan<P>(KeptPlan<P> plan, int characters) {}

    /**
     * The most recent stay, however often the others were sent: a dashboard that has just been opened takes the place of
     * one that was closed. They are held softly, because a short text can bind to large tables.
     */
    private final RecentValues<PlanKey, WeighedPlan<P>> kept =
            new RecentValues<>(MOST_CHARACTERS, weighed -> Math.max(LEAST_CHARACTERS, weighed.characters()));

    /** One whose syntax tree holds for the execution. Its plan does only if the version is the same too. */
    public Optional<KeptPlan<P>> find(PlanKey key, Execution execution) {
        return Optional.ofNullable(kept.find(key))
                .map(WeighedPlan::plan)
                .filter(plan -> plan.structs().equals(execution.snapshot().structTypes()));
    }

    /** Does nothing if the plan rests on what ends with the execution. */
    public void keep(PlanKey key, KeptPlan<P> plan, Execution execution) {
        if (execution.isSelfContained() && key.text().length() <= MOST_CHARACTERS) {
            kept.put(key, new WeighedPlan<>(plan, key.text().length()));
        }
    }
}
