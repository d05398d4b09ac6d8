package io.tilefuse.formats.listing;

import io.tilefuse.api.ErrorCode;
import java.util.ArrayList;
import java.util.List;

/**
 * The wildcards of a shell, for one part of a path: {@code *}, {@code ?}, and sets such as {@code [0-4]} and {@code
 * [!a]}. It is no regular expression, since that may take exponential time over a stranger's stars.
 */
record Glob(String text) {
    private static final int MOST_ALTERNATIVES = 10_000;

    /** Where the first wildcard is, or -1. */
    static int firstWildcard(String text) {
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if (c == '*' || c == '?' || (c == '[' && text.indexOf(']', at + 2) > 0)) {
                return at;
            }
        }
        return -1;
    }

    /** The texts that {@code {a,b}} stands for. Braces do not nest, and without a comma they are themselves. */
    static List<String> alternatives(String text) {
        List<String> texts = List.of("");
        int done = 0;
        for (int open = text.indexOf('{'); open >= 0; open = text.indexOf('{', Math.max(done, open + 1))) {
            int close = text.indexOf('}', open);
            String[] choices =
                    text.substring(open + 1, Math.max(open + 1, close)).split(",", -1);
            if (choices.length > 1) {
                if ((long) texts.size() * choices.length > MOST_ALTERNATIVES) {
                    throw ErrorCode.LIMIT_EXCEEDED.error("braces may stand for at most %d names", MOST_ALTERNATIVES);
                }
                List<String> longer = new ArrayList<>();
                for (String start : texts) {
                    for (String choice : choices) {
                        longer.add(start + text.substring(done, open) + choice);
                    }
                }
                texts = longer;
                done = close + 1;
            }
        }
        String end = text.substring(done);
        return texts.stream().map(start -> start + end).toList();
    }

    /** How every name that matches starts. */
    String start() {
        int wildcard = firstWildcard(text);
        return wildcard < 0 ? text : text.substring(0, wildcard);
    }

    /** As in a shell, a hidden name matches only if its dot is written. */
    boolean matches(String name) {
        if (name.startsWith(".") && !text.startsWith(".")) {
            return false;
        }
        int at = 0;
        int afterStar = -1;
        int resume = 0;
        for (int n = 0; n < name.length(); ) {
            if (text.startsWith("*", at)) {
                afterStar = ++at;
                resume = n;
                continue;
            }
            at = after(at, name.codePointAt(n));
            if (at >= 0) {
                n = name.offsetByCodePoints(n, 1);
            } else if (afterStar >= 0) {
                at = afterStar;
                resume = name.offsetByCodePoints(resume, 1);
                n = resume;
            } else {
                return false;
            }
        }
        return text.substring(at).chars().allMatch(c -> c == '*');
    }

    /** Where the glob goes on if what stands at the place takes the character, or else -1. */
    private int after(int at, int character) {
        if (at == text.length()) {
            return -1;
        }
        int close = text.charAt(at) == '[' ? text.indexOf(']', at + 2) : -1;
        if (close < 0) {
            return text.charAt(at) == '?' || text.codePointAt(at) == character ? text.offsetByCodePoints(at, 1) : -1;
        }
        boolean negated = text.charAt(at + 1) == '!' || text.charAt(at + 1) == '^';
        int[] set = text.substring(at + (negated ? 2 : 1), close).codePoints().toArray();
        boolean found = false;
        for (int n = 0; n < set.length; n++) {
            int first = set[n];
            n += n + 2 < set.length && set[n + 1] == '-' ? 2 : 0;
            found |= first <= character && character <= set[n];
        }
        return found != negated ? close + 1 : -1;
    }
}
