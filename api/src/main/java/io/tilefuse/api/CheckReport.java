package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a check of a database found.
 *
 * @param problems a line for each of the first thousand, and none if the database is sound
 * @param summary one line on how much was read, and on how many problems there are
 */
@PublicApi
public record CheckReport(List<String> problems, String summary) {
    public CheckReport {
        problems = List.copyOf(problems);
    }

    /** The report that has this {@link #text}. */
    @Internal
    public static CheckReport parse(String text) {
        List<String> lines = text.lines().toList();
        return new CheckReport(lines.subList(0, lines.size() - 1), lines.get(lines.size() - 1));
    }

    /** A line for each problem, and then the summary. */
    @Internal
    public String text() {
        return Stream.concat(problems.stream(), Stream.of(summary)).collect(Collectors.joining("\n"));
    }
}
