package io.tilefuse.engine.queries;

import java.util.Optional;
import java.util.function.Function;

/**
 * One step of a script. The steps run in order, and each sees what those before it stored.
 *
 * @param place the file and line that it came from
 */
record Case(String place, String text, Function<ScriptDatabase, StatementOutcome> action, Expectation expectation) {
    /** Takes the step, and describes the outcome if it is not the expected one. */
    Optional<String> failureIn(ScriptDatabase session) {
        StatementOutcome outcome;
        try {
            outcome = action.apply(session);
        } catch (RuntimeException fault) {
            throw new AssertionError("%s, with %s: %s".formatted(place, session.variant(), text), fault);
        }
        return expectation.isMetBy(outcome)
                ? Optional.empty()
                : Optional.of("  %s%n  expected %s%n  but got  %s%n  with %s"
                        .formatted(text, expectation.text(), outcome, session.variant()));
    }
}
