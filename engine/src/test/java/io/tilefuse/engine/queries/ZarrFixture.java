package io.tilefuse.engine.queries;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the Zarr store that a query file describes. The first line is an expression for the cells, in which NaN is
 * missing. Each further line is an axis: its name, its coordinates, and after bars its attributes. Or it is a further
 * {@linkplain #write(String) coordinate}, such as latitudes with two axes.
 *
 * <pre>
 * marray p in [0:2,0:1] values p[0] + p[1]
 *   time 0 1 2 | units days since 2004-02-28 | calendar noleap
 *   model MRI CCSM4
 * </pre>
 */
public final class ZarrFixture {
    private static final int LABEL_LENGTH = 16;

    private final Path store;

    public ZarrFixture(Path store) {
        this.store = store;
    }

    /** The cells are raw doubles. */
    public void write(byte[] cells, List<String> axes) throws IOException {
        List<String> names = new ArrayList<>();
        List<Integer> shape = new ArrayList<>();
        List<String> places =
                axes.stream().filter(line -> line.matches(" *\\w+\\(.*")).toList();
        write(String.join("\n", places));
        for (String axis : axes.stream().filter(line -> !places.contains(line)).toList()) {
            List<String> parts = List.of(axis.strip().split(" \\| "));
            List<String> words = Stream.of(parts.get(0).split(" +"))
                    .flatMap(ZarrFixture::spelledOut)
                    .toList();
            names.add(words.get(0));
            shape.add(words.size() - 1);
            coordinates(words.get(0), words.subList(1, words.size()), parts.subList(1, parts.size()));
        }
        String listed =
                places.stream().map(line -> line.strip().split("\\(", 2)[0]).collect(Collectors.joining(" "));
        variable("v", "<f8", shape, names, places.isEmpty() ? List.of() : List.of("coordinates " + listed), cells);
    }

    /**
     * Writes any variables, one on each line: its name, its dimensions, its numbers and its attributes.
     *
     * <pre>time_bnds(time=2,ends=2) 0 31 31 59 | units days since 2001-01-01</pre>
     */
    public Path write(String variables) throws IOException {
        begin();
        for (String line : variables.lines().toList()) {
            List<String> parts = List.of(line.strip().split(" \\| "));
            List<String> pieces = List.of(parts.get(0).split("\\(|\\) "));
            List<List<String>> dimensions = Stream.of(pieces.get(1).split(","))
                    .filter(dimension -> !dimension.isEmpty())
                    .map(dimension -> List.of(dimension.split("=")))
                    .toList();
            double[] numbers = Stream.of(pieces.get(2).split(" +"))
                    .mapToDouble(Double::parseDouble)
                    .toArray();
            ByteBuffer bytes =
                    ByteBuffer.allocate(numbers.length * Double.BYTES).order(ByteOrder.LITTLE_ENDIAN);
            bytes.asDoubleBuffer().put(numbers);
            variable(
                    pieces.get(0),
                    "<f8",
                    dimensions.stream()
                            .map(each -> Integer.valueOf(each.get(1)))
                            .toList(),
                    dimensions.stream().map(each -> each.get(0)).toList(),
                    parts.subList(1, parts.size()),
                    bytes.array());
        }
        return store;
    }

    /** A range such as {@code 0..364} stands for all its numbers. */
    private static Stream<String> spelledOut(String word) {
        String[] ends = word.split("\\.\\.", -1);
        return ends.length == 1
                ? Stream.of(word)
                : IntStream.rangeClosed(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]))
                        .mapToObj(Integer::toString);
    }

    private void begin() throws IOException {
        Files.writeString(Files.createDirectories(store).resolve(".zgroup"), "{\"zarr_format\": 2}");
    }

    private void coordinates(String name, List<String> values, List<String> attributes) throws IOException {
        boolean labels = Character.isLetter(values.get(0).charAt(0));
        ByteBuffer bytes = ByteBuffer.allocate(values.size() * (labels ? 4 * LABEL_LENGTH : 8))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (String value : values) {
            if (labels) {
                Arrays.stream(Arrays.copyOf(value.codePoints().toArray(), LABEL_LENGTH))
                        .forEach(bytes::putInt);
            } else {
                bytes.putDouble(Double.parseDouble(value));
            }
        }
        variable(
                name,
                labels ? "<U" + LABEL_LENGTH : "<f8",
                List.of(values.size()),
                List.of(name),
                attributes,
                bytes.array());
    }

    private void variable(
            String name, String type, List<Integer> shape, List<String> axes, List<String> attributes, byte[] cells)
            throws IOException {
        Path folder = Files.createDirectory(store.resolve(name));
        Files.writeString(folder.resolve(".zarray"), """
                {"zarr_format": 2, "dtype": "%s", "shape": %s, "chunks": %2$s, "order": "C",
                 "compressor": null, "filters": null, "fill_value": null}""".formatted(type, shape));
        String others = attributes.stream()
                .map(attribute -> attribute.replaceFirst("(\\w+) (.*)", ", \"$1\": \"$2\""))
                .collect(Collectors.joining());
        Files.writeString(
                folder.resolve(".zattrs"),
                "{\"_ARRAY_DIMENSIONS\": %s%s}"
                        .formatted(axes.stream().map(axis -> '"' + axis + '"').toList(), others));
        Files.write(folder.resolve(String.join(".", Collections.nCopies(Math.max(1, axes.size()), "0"))), cells);
    }
}
