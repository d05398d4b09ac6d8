package io.tilefuse.formats.stac;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.formats.files.OpenBytes;
import io.tilefuse.formats.request.JsonObjects;
import io.tilefuse.model.StopSignal;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** A STAC item collection or a single item. It is read item by item, so only what is wanted of each stays in memory. */
public final class StacDocument {
    private static final int MOST_ITEM_BYTES = 16 << 20;
    private static final int MOST_ASSETS = 1_000_000;
    private static final int MOST_KEYS_LISTED = 200;

    /** An asset, and its address as the document has it. */
    public record AssetReference(String href, StacAsset asset) {}

    private final List<String> wanted;
    private final Consumer<String> hrefs;
    private final List<AssetReference> references = new ArrayList<>();
    private final Set<String> keys = new LinkedHashSet<>();
    private boolean hasNextPage;
    private long matched = Long.MAX_VALUE;
    private int items;

    /** How many more bytes may be read before the present item ends. */
    private long room = MOST_ITEM_BYTES;

    private StacDocument(List<String> wanted, Consumer<String> hrefs) {
        this.hrefs = hrefs;
        this.wanted = wanted;
    }

    /** Whether a file begins as a JSON object does, which no file of cells does. */
    public static boolean isJson(FileLocation file) {
        if (file.isFolder()) {
            return false;
        }
        try (OpenBytes open = file.open()) {
            int length = (int) Math.min(open.bytes().size(), 256);
            return new String(KeyStore.whole(open.bytes().slice(0, length), length), StandardCharsets.UTF_8)
                    .matches("(?s)\ufeff?\\s*\\{.*");
        }
    }

    /**
     * Takes the assets with the wanted keys, or all that hold data if there are none.
     *
     * @param hrefs is told of every asset, wanted or not
     */
    public static StacDocument read(FileLocation file, List<String> wanted, Consumer<String> hrefs) {
        return file.naming(() -> {
            StacDocument document = new StacDocument(wanted, hrefs);
            try (OpenBytes open = file.open();
                    JsonParser parser = JsonFactory.builder()
                            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                            .build()
                            .createParser(document.new RationedStream(new BufferedInputStream(
                                    open.bytes().open(), 1 << 16)))) {
                document.parse(parser);
            } catch (StreamConstraintsException e) {
                throw ErrorCode.LIMIT_EXCEEDED.error(
                        "the JSON is nested too deeply, or has a name or a number that is too long");
            } catch (IOException e) {
                throw ErrorCode.CONVERSION_FAILED
                        .error(
                                "the file is not valid JSON%s",
                                e instanceof JsonProcessingException json && json.getLocation() != null
                                        ? ", at line " + json.getLocation().getLineNr() + ", column "
                                                + json.getLocation().getColumnNr()
                                        : "")
                        .advise("If it was cut short, download it again.");
            }
            return document;
        });
    }

    private void parse(JsonParser parser) throws IOException {
        Map<String, Object> top = new HashMap<>();
        parser.nextToken();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            JsonToken value = parser.nextToken();
            if (name.equals("features") && value == JsonToken.START_ARRAY) {
                long outside = room;
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    room = MOST_ITEM_BYTES;
                    take(JsonObjects.readValue(parser));
                }
                room = outside;
            } else if (value != JsonToken.VALUE_NULL) {
                top.put(name, JsonObjects.readValue(parser));
            }
        }
        if (parser.nextToken() != null) {
            throw notItems("more follows the first JSON object");
        }
        // A catalog or a collection has no items of its own, and often lies beside their files.
        if (!Set.of("FeatureCollection", "Collection", "Catalog").contains(String.valueOf(top.get("type")))) {
            take(top);
        } else if (top.get("links") instanceof List<?> links) {
            hasNextPage = links.stream().anyMatch(link -> link instanceof Map<?, ?> to && "next".equals(to.get("rel")));
            Object count = top.get("context") instanceof Map<?, ?> context ? context.get("matched") : null;
            String stated = String.valueOf(top.getOrDefault("numberMatched", count));
            matched = stated.matches("\\d{1,18}") ? Long.parseLong(stated) : matched;
        }
    }

    private void take(Object feature) {
        StopSignal.check();
        if (!(feature instanceof Map<?, ?> members
                && "Feature".equals(members.get("type"))
                && members.containsKey("assets"))) {
            throw notItems("this JSON has something other than items with assets");
        }
        items++;
        StacItem item = new StacItem(members);
        for (String key : item.keys()) {
            item.statedHref(key).ifPresent(hrefs);
            if (keys.size() < MOST_KEYS_LISTED) {
                keys.add(key);
            }
            if (wanted.isEmpty() ? item.isData(key) : wanted.contains(key)) {
                references.add(new AssetReference(item.href(key), new StacAsset(key, item.time(), item.bands(key))));
            }
        }
        if (references.size() > MOST_ASSETS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a STAC document may give at most %,d files", MOST_ASSETS)
                    .advise("Choose fewer assets with --variable.");
        }
    }

    private static RasqlException notItems(String why) {
        return ErrorCode.CONVERSION_FAILED
                .error("the file is not a STAC item or item collection: %s", why)
                .advise("Shapes are given to a query with -f.");
    }

    public List<AssetReference> references() {
        return references;
    }

    /** For a message. */
    public String contents() {
        return items == 0 ? "no items" : "the assets " + String.join(", ", keys);
    }

    public int items() {
        return items;
    }

    /** How many items it takes to have its whole search. Some servers link to a next page even from the last. */
    public long itemsOfSearch() {
        return hasNextPage ? matched : 0;
    }

    private final class RationedStream extends FilterInputStream {
        RationedStream(InputStream bytes) {
            super(bytes);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            if (room < 0) {
                throw ErrorCode.LIMIT_EXCEEDED.error("a STAC item may take at most %d MB", MOST_ITEM_BYTES >> 20);
            }
            int count = super.read(into, offset, length);
            room -= count;
            return count;
        }
    }
}
