package io.tilefuse.ogc.style;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.tilefuse.engine.Database;
import io.tilefuse.ogc.ows.OwsException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The styles in a database. A layer's are one JSON array, in the order in which they were added. Thread-safe. */
public final class StoredStyles {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The catalog is held in memory, with all styles. */
    private static final int MOST_CHARACTERS = 4 << 20;

    private final Database database;

    /** By the identity of the catalog's text, since each tile of a map asks. */
    private final LoadingCache<String, List<Style>> parsed =
            Caffeine.newBuilder().weakKeys().build(StoredStyles::parse);

    public StoredStyles(Database database) {
        this.database = database;
    }

    public List<Style> of(String layer) {
        return database.administration().styles(layer).map(parsed::get).orElse(List.of());
    }

    /** What a request gets that names no style: the preferred one, or else the first. */
    public static Optional<Style> usual(List<Style> styles) {
        return styles.stream()
                .filter(Style::preferred)
                .findFirst()
                .or(() -> styles.stream().findFirst());
    }

    /** Changes a layer's list durably. The edit may run several times. */
    public void edit(String layer, Consumer<List<Style>> edit) {
        database.administration().editStyles(layer, stored -> {
            List<Style> styles = new ArrayList<>(stored.map(parsed::get).orElse(List.of()));
            edit.accept(styles);
            String text = JSON.valueToTree(styles).toString();
            if (text.length() > MOST_CHARACTERS) {
                throw OwsException.invalidRequest(
                        "a layer's styles may have %,d characters in all. Use smaller legends, or remove a style.",
                        MOST_CHARACTERS);
            }
            return styles.isEmpty() ? Optional.empty() : Optional.of(text);
        });
    }

    private static List<Style> parse(String text) {
        try {
            return List.of(JSON.readValue(text, Style[].class));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException("a layer's stored styles are damaged", e);
        }
    }
}
