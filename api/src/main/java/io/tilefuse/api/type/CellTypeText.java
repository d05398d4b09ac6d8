package io.tilefuse.api.type;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Reads a cell type back from its {@code toString}. A field's name stands there without quotes and may hold anything, so
 * it is taken to end at the first blank after which a type stands and then the field ends.
 */
final class CellTypeText {
    private static final int MOST_DEPTH = 16;
    private static final int LONGEST_WORD = 8;
    private static final Map<String, CellType> WORDS = Stream.<CellType>concat(
                    Stream.of(Atom.values()), Stream.of(ComplexType.values()))
            .collect(Collectors.toUnmodifiableMap(CellType::toString, type -> type));

    private record Found(CellType type, int end) {}

    private final String text;
    // What starts at each opening bracket is worked out once, or brackets in names would multiply the work.
    private final Map<Integer, Optional<Found>> structs = new HashMap<>();

    private CellTypeText(String text) {
        this.text = text;
    }

    static Optional<CellType> parse(String text) {
        return new CellTypeText(text)
                .type(0, 0)
                .filter(found -> found.end() == text.length())
                .map(Found::type);
    }

    private Optional<Found> type(int start, int depth) {
        if (text.startsWith("(", start)) {
            if (!structs.containsKey(start)) {
                structs.put(start, depth < MOST_DEPTH ? struct(start, depth + 1) : Optional.empty());
            }
            return structs.getOrDefault(start, Optional.empty());
        }
        int end = start;
        while (end < text.length() && end - start < LONGEST_WORD && Character.isLetterOrDigit(text.charAt(end))) {
            end++;
        }
        CellType word = WORDS.get(text.substring(start, end));
        return word == null ? Optional.empty() : Optional.of(new Found(word, end));
    }

    private Optional<Found> struct(int start, int depth) {
        List<StructType.Field> fields = new ArrayList<>();
        int name = start + 1;
        for (int blank = text.indexOf(' ', name); blank >= 0; blank = text.indexOf(' ', Math.max(name, blank + 1))) {
            Optional<Found> found = type(blank + 1, depth);
            int end = found.map(Found::end).orElse(-1);
            if (text.startsWith(")", end) || text.startsWith(", ", end)) {
                fields.add(new StructType.Field(
                        text.substring(name, blank), found.orElseThrow().type()));
                if (text.startsWith(")", end)) {
                    return Optional.of(new Found(new StructType(fields), end + 1));
                }
                name = end + 2;
            }
        }
        return Optional.empty();
    }
}
