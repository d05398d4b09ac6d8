package io.tilefuse.cli.output;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.tilefuse.cli.terminal.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What lies where a Zarr store is to be written. It may be replaced only if nothing would be lost but an earlier export of
 * the same variables: those, the coordinates that they name, and the group's own metadata.
 */
record OlderStore(Path folder) {
    /** It is written after the metadata of every array. */
    static final String LAST_METADATA = ".zmetadata";

    private static final Set<String> GROUP_KEYS = Set.of(".zgroup", ".zattrs", LAST_METADATA);
    private static final Pattern ARRAY_KEY = Pattern.compile("\\.zarray|\\.zattrs|\\d[\\d.]*");
    private static final int MOST_NAMED = 5;

    /** @throws Failure if putting the new store in this one's place would lose something */
    void requireReplacedBy(Path store) throws IOException {
        if (!Files.exists(folder)) {
            return;
        }
        if (!Files.isDirectory(folder)) {
            throw new Failure("cannot write " + folder + ": it exists and is not Zarr");
        }
        Set<String> replaced = withCoordinates(names(store));
        List<String> lost = new ArrayList<>();
        for (String name : names(folder)) {
            if (replaced.contains(name) && isArray(name)) {
                names(folder.resolve(name)).stream()
                        .filter(ARRAY_KEY.asMatchPredicate().negate())
                        .forEach(key -> lost.add(name + "/" + key));
            } else if (!GROUP_KEYS.contains(name)) {
                lost.add(name);
            }
        }
        if (!lost.isEmpty()) {
            throw new Failure("cannot write " + folder + ": that would delete "
                    + String.join(", ", lost.subList(0, Math.min(MOST_NAMED, lost.size())))
                    + (lost.size() > MOST_NAMED ? " and " + (lost.size() - MOST_NAMED) + " more" : "")
                    + ", which this export does not write. Choose another name, or delete the folder first.");
        }
    }

    private boolean isArray(String name) {
        return Files.isRegularFile(folder.resolve(name).resolve(".zarray"));
    }

    /** Adds the arrays that describe these in this store, and those that describe them in turn. */
    private Set<String> withCoordinates(List<String> arrays) throws IOException {
        List<String> present = names(folder);
        Set<String> found = new HashSet<>();
        Deque<String> pending = new ArrayDeque<>(arrays);
        while (!pending.isEmpty()) {
            String name = pending.remove();
            if (present.contains(name) && found.add(name)) {
                JsonNode attributes = attributes(folder.resolve(name).resolve(".zattrs"));
                attributes.path("_ARRAY_DIMENSIONS").forEach(axis -> pending.add(axis.asText()));
                for (String key : List.of("coordinates", "grid_mapping", "bounds")) {
                    pending.addAll(List.of(attributes.path(key).asText().split("\\s+")));
                }
            }
        }
        return found;
    }

    /** Attributes that are damaged name nothing. */
    private static JsonNode attributes(Path file) throws IOException {
        JsonMapper json = JsonMapper.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        try {
            return Files.isRegularFile(file) ? json.readTree(Files.readAllBytes(file)) : json.missingNode();
        } catch (JsonProcessingException e) {
            return json.missingNode();
        }
    }

    private static List<String> names(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.map(entry -> entry.getFileName().toString()).sorted().toList();
        }
    }
}
