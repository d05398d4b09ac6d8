package io.tilefuse.engine.statement;

import io.tilefuse.api.ArrayPart;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.Result;
import io.tilefuse.binder.LazyArray;
import io.tilefuse.binder.contract.Answer;
import io.tilefuse.formats.cf.OutlineJson;
import io.tilefuse.grammar.syntax.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Answers a {@code select} with the outlines of its arrays, or with a window of one.
 *
 * <p>Nothing is held between the two, so a notebook may keep a result for days. Instead, an outline has a version, and
 * a window is computed only if its own snapshot gives the same one. A version has three parts: the number of the
 * combination of arrays, a digest of what that reads, and a digest of what shows only once the query is bound.
 */
record LazyResults(Execution execution, Evaluator evaluator, Statement.Select select) {
    private static final Pattern VERSION = Pattern.compile("(\\d{1,9})\\.([\\w-]+)\\.([\\w-]+)");

    Result give(ArrayPart part) {
        if (part instanceof ArrayPart.Window window) {
            return new Answers(execution, evaluator, Result.Kind.RETRIEVAL, 1, n -> cells(window));
        }
        Combinations combinations = combinations();
        int[] passing = combinations.passing(select.where());
        return new Answers(
                execution, evaluator, Result.Kind.RETRIEVAL, passing.length, n -> outline(combinations, passing[n]));
    }

    private Combinations combinations() {
        return new Combinations(evaluator, select.from(), select.lets());
    }

    private Answer outline(Combinations combinations, int number) {
        return combinations.planner(number).answer(select.result(), array -> {
            InputVersions versions = new InputVersions(evaluator);
            String version = number + "." + versions.of(combinations.variables(number)) + "." + versions.of(array);
            return new Answer.Text(Answer.Kind.OUTLINE, OutlineJson.of(version, array.outline(), array.nodata()));
        });
    }

    private Answer cells(ArrayPart.Window window) {
        Matcher version = VERSION.matcher(window.version());
        if (!version.matches()) {
            throw ErrorCode.BAD_OPERAND.error("'%.100s' is not the version of an outline", window.version());
        }
        int number = Integer.parseInt(version.group(1));
        Combinations combinations = combinationsAgain();
        InputVersions versions = new InputVersions(evaluator);
        if (number >= combinations.count()
                || !versions.of(combinations.variables(number)).equals(version.group(2))) {
            throw changed();
        }
        return combinations.planner(number).answer(select.result(), (LazyArray array) -> {
            if (!versions.of(array).equals(version.group(3))) {
                throw changed();
            }
            return array.window(window.band(), window.axes());
        });
    }

    /** The outline's statement found every collection. */
    private Combinations combinationsAgain() {
        try {
            return combinations();
        } catch (RasqlException mistake) {
            throw mistake.number() == ErrorCode.UNKNOWN_COLLECTION.number() ? changed() : mistake;
        }
    }

    private static RasqlException changed() {
        return ErrorCode.DATA_CHANGED
                .error("the data have changed since this result was opened, or the server has restarted")
                .advise("Run the query again. To go on reading one version, open the result in a transaction.");
    }
}
