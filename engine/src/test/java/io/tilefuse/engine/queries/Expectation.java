package io.tilefuse.engine.queries;

import io.tilefuse.api.RasqlException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a script says that a statement gives: a line for each element of the result, or an error.
 *
 * <pre>
 * 36                           a scalar, a domain, a string or encoded text
 * uint64 36                    the same with its type
 * {1,2},{3,4}                  an array's cells, as CSV
 * char [0:1,5:6] {1,2},{3,4}   the same with its type, its domain or both
 * text GreySet\0               a char array's bytes
 * nothing                      no elements
 * ~ 0.841471                   the numbers need agree only to six digits
 * rasdaman ... on ...          the dots stand for any text
 * error 343                    a refusal with that number
 * error 343 at 1:19 extents    and its line and column, a phrase of its message, or both
 * </pre>
 */
record Expectation(String text) {
    static final Expectation SUCCESS = new Expectation("...");

    private static final Pattern ERROR = Pattern.compile("error (\\d+)(?: at (\\d+:\\d+))? ?(.*)");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?(e[-+]\\d+)?");
    private static final double TOLERANCE = 1e-6;

    boolean isMetBy(StatementOutcome outcome) {
        Matcher error = ERROR.matcher(text);
        if (error.matches()) {
            return outcome instanceof StatementOutcome.Refusal refusal && describes(error, refusal.error());
        }
        return outcome instanceof StatementOutcome.Answer answer
                && answer.spellings().anyMatch(this::matches);
    }

    private static boolean describes(MatchResult expected, RasqlException error) {
        return error.number() == Integer.parseInt(expected.group(1))
                && (expected.group(2) == null || expected.group(2).equals(error.line() + ":" + error.column()))
                && withoutExcerpt(error).contains(expected.group(3));
    }

    /** The message quotes the statement above a caret, and a phrase must not be found there. */
    private static String withoutExcerpt(RasqlException error) {
        return String.valueOf(error.getMessage()).replaceFirst("\n.*\n *\\^", "");
    }

    private boolean matches(String actual) {
        if (text.startsWith("~ ")) {
            return isNear(text.substring(2), actual);
        }
        return actual.matches(Stream.of(text.split("\\.\\.\\.", -1))
                .map(Pattern::quote)
                .collect(Collectors.joining(".*", "(?s)", "")));
    }

    private static boolean isNear(String expected, String actual) {
        List<Double> wanted = numbers(expected);
        List<Double> found = numbers(actual);
        return NUMBER.matcher(expected)
                        .replaceAll("#")
                        .equals(NUMBER.matcher(actual).replaceAll("#"))
                && IntStream.range(0, wanted.size())
                        .allMatch(n -> Math.abs(wanted.get(n) - found.get(n)) <= TOLERANCE * Math.abs(wanted.get(n)));
    }

    private static List<Double> numbers(String text) {
        return NUMBER.matcher(text)
                .results()
                .map(number -> Double.valueOf(number.group()))
                .toList();
    }
}
