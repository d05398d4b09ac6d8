package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.Planner;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.engine.explain.PlanText;
import io.tilefuse.engine.explain.Profile;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.plan.Plan;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Carries out {@code explain}. With {@code analyze} the query runs too, and its result is thrown away. */
public final class Explanation {
    /** The combinations of one query mostly have the same plan, so a few show all that there is to see. */
    private static final int MOST_SHOWN = 3;

    private Explanation() {}

    public static PlanText of(Execution execution, Statement.Explain explain) {
        if (!(explain.statement() instanceof Statement.Select select)
                || select.into().isPresent()) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("explain takes a select that writes nothing")
                    .advise("Explain a select of the same expression: its cells are computed in the same way.");
        }
        long start = System.nanoTime();
        Profile profile = new Profile();
        Evaluator evaluator = execution.reader(profile);
        Combinations combinations = new Combinations(evaluator, select.from(), select.lets());
        PlanText text = new PlanText(explain.analyze() ? Optional.of(profile) : Optional.empty());
        int results = 0;
        for (int n = 0; n < combinations.count() && (explain.analyze() || n < MOST_SHOWN); n++) {
            Planner planner = combinations.planner(n);
            Optional<Plan> where = select.where().map(planner::condition);
            boolean passes = !explain.analyze() || where.map(evaluator::holds).orElse(true);
            Optional<Answer> answer = passes ? Optional.of(planner.answer(select.result())) : Optional.empty();
            if (explain.analyze() && passes) {
                discard(evaluator, answer.orElseThrow());
                results++;
            }
            if (n < MOST_SHOWN) {
                text.combination(n, combinations.count(), combinations.variables(n));
                where.ifPresent(plan -> text.plan("where", plan));
                answer.ifPresent(text::answer);
            }
        }
        if (explain.analyze()) {
            text.totals(results, System.nanoTime() - start);
        }
        return text;
    }

    private static void discard(Evaluator evaluator, Answer answer) {
        try {
            evaluator.write(answer, OutputStream.nullOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
