package io.tilefuse.formats.tiff;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.LongStream;

/** GeoTIFF's directory within the directory, whose keys hold a code, some numbers or a text. */
final class GeoKeys {
    static final int MODEL_TYPE = 1024;
    static final int RASTER_TYPE = 1025;

    /** In the place of a code from the EPSG registry: other keys give the details. */
    static final int USER_DEFINED = 32767;

    /** The directory is rows of four: a key, the field with its values or 0, their count, and their start or the code. */
    private static final int ROW = 4;

    private final Map<Integer, Integer> codes = new TreeMap<>();
    private final Map<Integer, List<Double>> numbers = new TreeMap<>();
    private final Map<Integer, String> texts = new TreeMap<>();

    static GeoKeys read(Directory directory) {
        GeoKeys keys = new GeoKeys();
        if (!directory.has(Tag.GEO_KEY_DIRECTORY)) {
            return keys;
        }
        long[] rows = directory.numbers(Tag.GEO_KEY_DIRECTORY);
        List<Double> doubles =
                Arrays.stream(directory.doubles(Tag.GEO_DOUBLE_PARAMS)).boxed().toList();
        byte[] ascii = directory.bytes(Tag.GEO_ASCII_PARAMS);
        require(rows.length >= ROW && rows[3] < Math.min(1024, rows.length / ROW));
        require(Arrays.stream(rows).allMatch(value -> value <= 0xffff)
                && doubles.stream().allMatch(Double::isFinite));
        for (int at = ROW; at <= ROW * rows[3]; at += ROW) {
            int key = (int) rows[at];
            int start = (int) rows[at + 3];
            int end = start + (int) rows[at + 2];
            if (rows[at + 1] == 0) {
                keys.put(key, start);
            } else if (rows[at + 1] == Tag.GEO_DOUBLE_PARAMS.number()) {
                require(end <= doubles.size());
                keys.put(key, doubles.subList(start, end));
            } else if (rows[at + 1] == Tag.GEO_ASCII_PARAMS.number() && start < ascii.length) {
                keys.put(key, new String(ascii, start, Math.min(end, ascii.length) - start, StandardCharsets.UTF_8));
            }
        }
        return keys;
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw Directory.damaged("its " + Tag.GEO_KEY_DIRECTORY + " cannot be read");
        }
    }

    /** A key's code, or 0, which stands for none. */
    int code(int key) {
        return codes.getOrDefault(key, 0);
    }

    List<Double> numbers(int key) {
        return numbers.getOrDefault(key, List.of());
    }

    Optional<Double> number(int key) {
        return numbers(key).stream().findFirst();
    }

    Collection<String> texts() {
        return texts.values();
    }

    GeoKeys put(int key, int code) {
        codes.put(key, code);
        return this;
    }

    GeoKeys put(int key, List<Double> values) {
        numbers.put(key, values);
        return this;
    }

    GeoKeys put(int key, String text) {
        texts.put(key, text);
        return this;
    }

    void write(DirectoryWriter directory) {
        Map<Integer, LongStream> rows = new TreeMap<>();
        List<Double> doubles = new ArrayList<>();
        StringBuilder ascii = new StringBuilder();
        codes.forEach((key, code) -> rows.put(key, LongStream.of(key, 0, 1, code)));
        numbers.forEach((key, values) -> {
            rows.put(key, LongStream.of(key, Tag.GEO_DOUBLE_PARAMS.number(), values.size(), doubles.size()));
            doubles.addAll(values);
        });
        texts.forEach((key, text) -> {
            String ended = text.replaceAll("[^ -{]", " ") + "|";
            rows.put(key, LongStream.of(key, Tag.GEO_ASCII_PARAMS.number(), ended.length(), ascii.length()));
            ascii.append(ended);
        });
        LongStream version = LongStream.of(1, 1, 0, rows.size());
        directory
                .put(
                        Tag.GEO_KEY_DIRECTORY,
                        FieldType.SHORT,
                        LongStream.concat(version, rows.values().stream().flatMapToLong(row -> row))
                                .toArray())
                .putDoubles(
                        Tag.GEO_DOUBLE_PARAMS,
                        doubles.stream().mapToDouble(Double::doubleValue).toArray())
                .putText(Tag.GEO_ASCII_PARAMS, ascii.toString());
    }
}
