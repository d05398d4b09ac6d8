package io.tilefuse.api.support;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Advice for a misspelt name. */
public final class Suggestions {
    private static final int MOST_LISTED = 12;

    private Suggestions() {}

    /** A sentence that offers the known name nearest to the wrong one, or else lists the known ones. */
    public static String forName(String wrong, Collection<String> known) {
        return nearest(wrong, known).map(name -> "Did you mean " + name + "?").orElseGet(() -> list(known));
    }

    /** The known name that the wrong one is most likely a slip for, if any is close. */
    public static Optional<String> nearest(String wrong, Collection<String> known) {
        int tolerance = Math.min(3, 1 + wrong.length() / 4);
        return known.stream()
                .filter(name -> Math.abs(name.length() - wrong.length()) <= tolerance)
                .filter(name -> distance(wrong, name) <= Math.min(tolerance, wrong.length() - 1))
                .min(Comparator.<String>comparingInt(name -> distance(wrong, name))
                        .thenComparing(name -> name));
    }

    private static String list(Collection<String> known) {
        if (known.isEmpty()) {
            return "There are none.";
        }
        String some = known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
        return "Choose from: " + some + (known.size() > MOST_LISTED ? ", ..." : ".");
    }

    /** Levenshtein's distance, blind to letter case. */
    private static int distance(String a, String b) {
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int change = diagonal + (a.regionMatches(true, i - 1, b, j - 1, 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(change, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[b.length()];
    }
}
