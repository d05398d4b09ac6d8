package io.tilefuse.jdbc;

import io.tilefuse.jdbc.plumbing.SqlErrors;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement's parameters.
 *
 * @param text with each {@code ?} turned into {@code $1}, {@code $2} and so on
 * @param count the highest number
 */
record Placeholders(String text, int count) {
    /** Strings and comments are matched too, so that nothing inside them is. */
    private static final Pattern TOKEN = Pattern.compile(
            "\"(?:[^\"\\\\]++|\\\\.)*+\"?|(?:--|//)[^\\r\\n]*+|(?<mark>\\?)(?<digit>(?=\\d))?|\\$(?<number>\\d{1,9})",
            Pattern.DOTALL);

    static Placeholders in(String text) throws SQLException {
        StringBuilder numbered = new StringBuilder();
        int marks = 0;
        int highest = 0;
        Matcher token = TOKEN.matcher(SqlErrors.notNull(text, "a statement"));
        while (token.find()) {
            if (token.group("mark") != null) {
                // A digit that follows must not become part of the number.
                token.appendReplacement(numbered, "\\$" + ++marks + (token.group("digit") == null ? "" : " "));
            } else if (token.group("number") != null) {
                highest = Math.max(highest, Integer.parseInt(token.group("number")));
            }
        }
        if (marks > 0 && highest > 0) {
            throw SqlErrors.error("42000", "a statement's parameters are either all ? or all $1, $2 and so on");
        }
        return new Placeholders(token.appendTail(numbered).toString(), marks + highest);
    }
}
