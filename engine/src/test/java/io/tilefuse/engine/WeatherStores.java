package io.tilefuse.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A folder with an uncompressed Zarr store for each day. A cell of rain is its level plus its row, and wind is twice that. */
record WeatherStores(Path folder, int chunkSide) {
    static final int SIDE = 512;
    static final int CELLS = SIDE * SIDE;

    Path store(int day) {
        return folder.resolve("day" + day + ".zarr");
    }

    /** What stands for all of them in a {@code from} clause. */
    String glob() {
        return bothVariablesOf(folder + "/*.zarr");
    }

    static String bothVariablesOf(String path) {
        return "files(\"" + path + "\", variable(\"rain\", \"wind\"))";
    }

    void write(int day, int level) {
        try {
            List<String> entries = new ArrayList<>(List.of(entry(day, ".zgroup", "{\"zarr_format\": 2}")));
            entries.addAll(
                    variable(day, "time", List.of(1), List.of(1), "[\"time\"], \"units\": \"days since 2004-01-01\""));
            Files.write(store(day).resolve("time/0"), floats(1, n -> day));
            entries.addAll(field(day, "rain", row -> level + row));
            entries.addAll(field(day, "wind", row -> 2 * (level + row)));
            entry(
                    day,
                    ".zmetadata",
                    "{\"zarr_consolidated_format\": 1, \"metadata\": {" + String.join(",", entries) + "}}");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private List<String> field(int day, String name, IntUnaryOperator valueOfRow) throws IOException {
        List<String> entries = variable(
                day, name, List.of(1, SIDE, SIDE), List.of(1, chunkSide, chunkSide), "[\"time\", \"y\", \"x\"]");
        for (int y = 0; y < SIDE / chunkSide; y++) {
            int top = y * chunkSide;
            byte[] chunk = floats(chunkSide * chunkSide, n -> valueOfRow.applyAsInt(top + n / chunkSide));
            for (int x = 0; x < SIDE / chunkSide; x++) {
                Files.write(store(day).resolve(name + "/0." + y + "." + x), chunk);
            }
        }
        return entries;
    }

    private List<String> variable(int day, String name, List<Integer> shape, List<Integer> chunk, String attributes)
            throws IOException {
        String layout = """
                {"zarr_format": 2, "shape": %s, "chunks": %s, "dtype": "<f4", "order": "C",
                 "fill_value": null, "compressor": null, "filters": null}""".formatted(shape, chunk);
        return List.of(
                entry(day, name + "/.zarray", layout),
                entry(day, name + "/.zattrs", "{\"_ARRAY_DIMENSIONS\": " + attributes + "}"));
    }

    /** Writes a document, and gives its entry in the consolidated metadata. */
    private String entry(int day, String key, String json) throws IOException {
        Path file = store(day).resolve(key);
        Files.createDirectories(file.getParent());
        Files.writeString(file, json);
        return "\"" + key + "\": " + json;
    }

    private static byte[] floats(int count, IntUnaryOperator value) {
        ByteBuffer bytes = ByteBuffer.allocate(count * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        IntStream.range(0, count).forEach(n -> bytes.putFloat((float) value.applyAsInt(n)));
        return bytes.array();
    }

    /** The sum of the squares of the rain on days with these levels. */
    static long squaredRain(int... levels) {
        return IntStream.of(levels)
                .flatMap(level -> IntStream.range(level, level + SIDE))
                .mapToLong(rain -> (long) rain * rain * SIDE)
                .sum();
    }
}
