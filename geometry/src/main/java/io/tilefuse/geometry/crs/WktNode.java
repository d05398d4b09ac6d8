package io.tilefuse.geometry.crs;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A keyword of WKT with what stands in its brackets.
 *
 * @param words the quoted texts, numbers and bare words, in order
 */
record WktNode(String keyword, List<String> words, List<WktNode> children) {
    private static final int MOST_DEPTH = 32;
    private static final Pattern TOKEN = Pattern.compile(
            "\\G[\\s,]*+(?:\"((?:[^\"]++|\"\")*+)\"|(\\w++)\\s*+[\\[(]|([\\])])|([^\\s,\"\\[\\]()]++))");

    static Optional<WktNode> parse(String text) {
        Deque<WktNode> open = new ArrayDeque<>();
        Matcher token = TOKEN.matcher(text);
        while (token.find() && open.size() < MOST_DEPTH) {
            if (token.group(2) != null) {
                open.push(new WktNode(token.group(2).toUpperCase(Locale.ROOT), new ArrayList<>(), new ArrayList<>()));
            } else if (open.isEmpty()) {
                break;
            } else if (token.group(3) == null) {
                open.element().words.add(Objects.requireNonNullElse(token.group(1), token.group(4)));
            } else {
                WktNode closed = open.pop();
                if (open.isEmpty()) {
                    return Optional.of(closed);
                }
                open.element().children.add(closed);
            }
        }
        return Optional.empty();
    }

    /** The children whose keyword matches the pattern. */
    Stream<WktNode> all(String keywords) {
        return children.stream().filter(child -> child.keyword.matches(keywords));
    }

    Optional<WktNode> child(String keywords) {
        return all(keywords).findFirst();
    }

    /** The first node at any depth, this one included. */
    Optional<WktNode> find(String keywords) {
        return keyword.matches(keywords)
                ? Optional.of(this)
                : children.stream()
                        .flatMap(child -> child.find(keywords).stream())
                        .findFirst();
    }

    /** Empty if there is none. */
    String word(int n) {
        return n < words.size() ? words.get(n) : "";
    }

    double number(int n) {
        return Double.parseDouble(word(n));
    }
}
