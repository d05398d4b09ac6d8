package io.tilefuse.formats.table;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a field looks like. A malformed number is still a number here, so that its line is never skipped as a title. */
enum Field {
    MISSING,
    NUMBER,
    TEXT;

    private static final Set<String> NOTHING = Set.of("", "na", "n/a", "#n/a", "#nv", "nan", "-nan", "null");
    private static final Pattern NUMERIC = Pattern.compile(
            "[-+\u2212(]?\\p{Sc}?(?:[.,]?\\d[\\d.,]*+(?:['\u2019\u00a0\u202f]\\d[\\d.,]*+)?(?:e[-+]?\\d++)?|inf|infinity)(?:[%)-]| ?\\p{Sc})?",
            Pattern.CASE_INSENSITIVE);

    static Field of(String text) {
        return isMissing(text) ? MISSING : NUMERIC.matcher(text).matches() ? NUMBER : TEXT;
    }

    static boolean isMissing(String text) {
        return text.length() <= 4 && NOTHING.contains(text.toLowerCase(Locale.ROOT));
    }
}
