package io.tilefuse.formats.table;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a field looks like. A malformed number is still a number here, so that its line is never skipped as a title. */
enum FieldKind {
    MISSING,
    NUMBER,
    TEXT;

    /** How an empty field is written where it would otherwise be an empty line. */
    static final String QUOTES = "\"\"";

    private static final Set<String> NOTHING = Set.of("", QUOTES, "na", "n/a", "#n/a", "#nv", "nan", "-nan", "null");
    private static final Pattern NUMERIC = Pattern.compile(
            "[-+\u2212(]?\\p{Sc}?(?:[.,]?\\p{Nd}[\\p{Nd}.,\uff0e]*+(?:['\u2019\u00a0\u202f ]\\d{3}[\\d.,]*+)*+"
                    + "(?:e[-+]?\\d++)?|inf|infinity)(?:[%)-]| ?\\p{Sc})?",
            Pattern.CASE_INSENSITIVE);
    /** What a spreadsheet leaves of a formula that failed. */
    private static final Pattern FAILED = Pattern.compile("#[\\p{Lu}/0]++[!?]|Err:\\d++");

    private static final Pattern SPOILT = Pattern.compile("[-+\u2212<>~=\\p{Sc} ]*+[.,]?\\d");

    static FieldKind of(String text) {
        return isMissing(text)
                ? MISSING
                : NUMERIC.matcher(text).matches() || FAILED.matcher(text).matches() ? NUMBER : TEXT;
    }

    /** Whether it is text, and not a number that is spoilt by a unit or a sign, as {@code 5 mm} and {@code <0.1} are. */
    static boolean isWord(String text) {
        return of(text) == TEXT && !SPOILT.matcher(text).lookingAt();
    }

    static boolean isTruth(String text) {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }

    static boolean isMissing(String text) {
        return text.length() <= 4 && NOTHING.contains(text.toLowerCase(Locale.ROOT));
    }
}
