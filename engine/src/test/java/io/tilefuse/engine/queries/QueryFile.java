package io.tilefuse.engine.queries;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads a query file. A case starts in the first column with one of six words, and goes on over indented lines. Its
 * {@link Expectation} follows {@code -->}, or else fills the lines from {@code ----} to the next empty one.
 *
 * <pre>
 * # Stores an array in a collection. Its axes are x, y, z and t, unless "in" names a set type.
 * given ramp = marray x in [0:9] values x[0]
 * given gaps null values [9] = &lt;[0:1] 1,9&gt;
 * given photo in RGBSet = &lt;[0:0,0:0] {1c,2c,3c}&gt;
 *
 * # Imports an array with coordinates: see {@link ZarrFixture}.
 * imported heights = &lt;[0:2] 5,6,7&gt;
 *   lat 10 20 30 | units degrees_north
 *
 * # Has only to succeed.
 * statement update gaps as g set g assign &lt;[5:5] 2&gt;
 *
 * query select add_cells(r[3:6] * 2) from ramp as r
 * ----
 * 36
 *
 * error select r[0:3] + r[0:4] from ramp as r
 * ----
 * 343
 *
 * # Short for a select from the given collections that the expression names.
 * value ramp[3:4] * 2   --&gt; long [3:4] 6,8
 * value div(ramp, 0)    --&gt; error 433
 * </pre>
 *
 * <p>Work expected values out from the language's definition. A wrong formula is wrong in every engine alike, so output
 * that is pasted here tests nothing.
 */
final class QueryFile {
    private static final Pattern CASE =
            Pattern.compile("(?m)^#.*|^(\\S+)(.*(?:\n +\\S.*)*)(?:\n----\n((?:.+(?:\n|\\z))+))?");
    private static final Pattern GIVEN = Pattern.compile("(?s)(\\w+)(?: in (\\w+))?( null values \\[.*?])? += (.*)");

    private final Set<String> given = new LinkedHashSet<>();

    private QueryFile() {}

    static List<Case> cases(String name, String text) {
        QueryFile file = new QueryFile();
        List<Case> cases = new ArrayList<>();
        Matcher next = CASE.matcher(text);
        while (next.find()) {
            if (next.group(1) != null) {
                String place =
                        name + ":" + text.substring(0, next.start() + 1).lines().count();
                String[] sides = next.group(2).split("-->", 2);
                Optional<String> expected = Optional.ofNullable(sides.length > 1 ? sides[1] : next.group(3));
                cases.add(file.read(place, next.group(1), sides[0].strip(), expected.map(String::strip)));
            }
        }
        return cases;
    }

    private Case read(String place, String word, String text, Optional<String> expected) {
        boolean setsUp = Set.of("given", "imported", "statement").contains(word);
        if (setsUp == expected.isPresent()) {
            throw new IllegalArgumentException(place + ": " + word + (setsUp ? " takes no" : " needs an") + " answer");
        }
        Function<ScriptDatabase, StatementOutcome> action = switch (word) {
            case "given" -> given(place, text);
            case "imported" -> imported(text.split(" += ", 2));
            case "value" -> running("select " + text + from(text));
            case "statement", "query", "error" -> running(text);
            default -> throw new IllegalArgumentException(place + ": no case starts with " + word);
        };
        String prefix = word.equals("error") ? "error " : "";
        return new Case(
                place,
                text,
                action,
                expected.map(answer -> new Expectation(prefix + answer)).orElse(Expectation.SUCCESS));
    }

    private static Function<ScriptDatabase, StatementOutcome> running(String statement) {
        return session -> session.run(statement);
    }

    private Function<ScriptDatabase, StatementOutcome> given(String place, String text) {
        Matcher parts = GIVEN.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(place + ": write given NAME = ARRAY");
        }
        given.add(parts.group(1));
        return session -> session.give(
                parts.group(1),
                Optional.ofNullable(parts.group(2)),
                Objects.requireNonNullElse(parts.group(3), ""),
                parts.group(4));
    }

    private Function<ScriptDatabase, StatementOutcome> imported(String[] nameAndDescription) {
        given.add(nameAndDescription[0]);
        return session -> session.bring(
                nameAndDescription[0], nameAndDescription[1].lines().toList());
    }

    private String from(String expression) {
        String names = given.stream()
                .filter(name -> Pattern.compile("(?<![.\\w])" + name + "\\b")
                        .matcher(expression)
                        .find())
                .collect(Collectors.joining(", "));
        return names.isEmpty() ? "" : " from " + names;
    }
}
