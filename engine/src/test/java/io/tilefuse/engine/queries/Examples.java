package io.tilefuse.engine.queries;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Reads the examples of a Markdown page: the fenced blocks whose language is {@code rasql}. They are one script, which
 * starts on an empty database, and are written so that a reader can paste them into the shell.
 *
 * <pre>
 * ```rasql
 * create collection ramps LongSet1;          -- Has only to succeed.
 * select 1 + 2;                              --&gt; 3
 * select add_cells(r)
 * from ramps as r;
 * --&gt; nothing
 * ```
 * </pre>
 *
 * <p>A statement ends with a semicolon that is last on its line, but for a comment. The comments that start with {@code
 * -->}, from there to the next statement, are the lines of its {@link Expectation}. A block that is not to be run, such
 * as a piece of syntax or a statement that needs a file, takes another language or none.
 */
final class Examples {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```rasql\n(.*?)^```$");
    private static final Pattern STATEMENT =
            Pattern.compile("\\G(?:\\s|--.*)*+((?s:.+?));(?= *(?:--.*)?\n)((?:\\s*-->.*)*)");

    private Examples() {}

    static List<Case> cases(String name, String page) {
        List<Case> cases = new ArrayList<>();
        BLOCK.matcher(page).results().forEach(block -> {
            Matcher next = STATEMENT.matcher(page).region(block.start(1), block.end(1));
            int end = block.start(1);
            while (next.find()) {
                String statement = next.group(1);
                cases.add(new Case(
                        place(name, page, next.start(1)),
                        statement,
                        session -> session.run(statement),
                        expectation(next.group(2))));
                end = next.end();
            }
            if (!page.substring(end, block.end(1)).replaceAll("--.*", "").isBlank()) {
                throw new IllegalArgumentException(place(name, page, end) + ": the next statement has no semicolon");
            }
        });
        return cases;
    }

    private static Expectation expectation(String comments) {
        return comments.isEmpty()
                ? Expectation.SUCCESS
                : new Expectation(comments.strip()
                        .lines()
                        .map(line -> line.replaceFirst("^ *--> ?", ""))
                        .collect(Collectors.joining("\n")));
    }

    private static String place(String name, String page, int offset) {
        return name + ":" + page.substring(0, offset + 1).lines().count();
    }
}
