package io.tilefuse.formats.zarr;

import io.tilefuse.formats.files.KeyStore;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Reads the {@code zarr.json} of an array. */
final class Version3Reader {
    private static final Set<String> MEMBERS = Set.of(
            "zarr_format",
            "node_type",
            "shape",
            "data_type",
            "chunk_grid",
            "chunk_key_encoding",
            "fill_value",
            "codecs",
            "attributes",
            "dimension_names",
            "storage_transformers");

    private static final List<String> GDAL_OPENING = List.of("zarr_format", "node_type", "shape", "data_type");

    private Version3Reader() {}

    static ZarrArray array(KeyStore store, String prefix, String name, JsonPlace document) {
        JsonPlace attributes = document.get("attributes");
        JsonPlace mark = attributes.get(ZarrAttributes.FILL_VALUE);
        return new ZarrArray(
                name,
                new ZarrArray.Description(
                        document.get("shape"),
                        document.get("data_type"),
                        document.get("fill_value"),
                        mark.exists() || !fillIsNodata(document) ? mark : document.get("fill_value"),
                        document.get("dimension_names"),
                        attributes),
                () -> pipeline(store, prefix, document));
    }

    /**
     * GDAL keeps its nodata as the fill value, whereas for xarray that is an ordinary number, and most often 0. No store
     * names its writer, but xarray's always list their storage transformers and GDAL's never do. Other writers need a fill
     * value too, so it takes a sign of GDAL: its attributes or axes or, for a value other than 0, its order of members.
     */
    private static boolean fillIsNodata(JsonPlace document) {
        if (document.get("storage_transformers").exists()
                || !document.get("dimension_names").exists()
                || !(document.get("fill_value").value() instanceof Number fill)) {
            return false;
        }
        JsonPlace attributes = document.get("attributes");
        return (fill.doubleValue() != 0 && Collections.indexOfSubList(document.names(), GDAL_OPENING) == 0)
                || attributes.get(GdalCrs.ATTRIBUTE).exists()
                || attributes.get("COLOR_INTERPRETATION").exists()
                || document.get("dimension_names").items().stream()
                        .map(JsonPlace::value)
                        .toList()
                        .containsAll(List.of("Y", "X"));
    }

    static boolean isBigEndian(JsonPlace bytesCodec) {
        return bytesCodec.configuration().get("endian").choice("little", "big").equals("big");
    }

    static ZarrCodec codec(JsonPlace step) {
        return ZarrCodec.named(step.name(), step.configuration(), step);
    }

    private static CodecPipeline pipeline(KeyStore store, String prefix, JsonPlace document) {
        // What is not known may change the meaning of the chunks, unless it says that it does not.
        for (String member : document.names()) {
            JsonPlace value = document.get(member);
            if (!MEMBERS.contains(member)
                    && !Boolean.FALSE.equals(value.get("must_understand").value())) {
                throw value.unsupported();
            }
        }
        if (!document.get("storage_transformers").items().isEmpty()) {
            throw document.get("storage_transformers").unsupported();
        }
        JsonPlace grid = document.get("chunk_grid");
        if (!grid.name().equals("regular")) {
            throw grid.unsupported();
        }
        int dimension = document.get("shape").items().size();
        Chunks chunks = Chunks.keyed(
                store,
                grid.configuration().get("chunk_shape").extents(dimension),
                keys(prefix, document.get("chunk_key_encoding")));
        return follow(
                document.get("codecs"),
                chunks,
                IntStream.range(0, dimension).boxed().toList());
    }

    private static Function<long[], String> keys(String prefix, JsonPlace encoding) {
        JsonPlace separator = encoding.configuration().get("separator");
        if (encoding.name().equals("v2")) {
            String between = separator.choice(".", "/");
            return index -> prefix + Chunks.key(index, between);
        }
        if (!encoding.name().equals("default")) {
            throw encoding.unsupported();
        }
        String between = separator.choice("/", ".");
        return index -> prefix + "c" + (index.length == 0 ? "" : between + Chunks.key(index, between));
    }

    /** A list of codecs has those from cells to cells, then one from cells to bytes, then those from bytes to bytes. */
    private static CodecPipeline follow(JsonPlace codecs, Chunks chunks, List<Integer> outerOrder) {
        List<Integer> order = outerOrder;
        List<ZarrCodec> steps = new ArrayList<>();
        JsonPlace serializer = null;
        for (JsonPlace step : codecs.items()) {
            if (serializer == null && step.name().equals("transpose") && steps.isEmpty()) {
                order = transposed(order, step.configuration().get("order"));
            } else if (serializer == null
                    && Set.of("bytes", "vlen-utf8", "sharding_indexed").contains(step.name())) {
                serializer = step;
            } else {
                steps.add(codec(step));
                // Filters of cells are undone on bytes, which is right only for cells in their plain order.
                if (serializer == null && !order.equals(order.stream().sorted().toList())) {
                    throw codecs.unsupported();
                }
            }
        }
        if (serializer == null) {
            throw codecs.invalid("a list with the codec bytes in it");
        }
        if (serializer.name().equals("sharding_indexed")) {
            if (!steps.isEmpty()) {
                throw codecs.unsupported();
            }
            return follow(
                    serializer.configuration().get("codecs"),
                    new Shards(chunks, order, serializer.configuration()),
                    order);
        }
        if (isBigEndian(serializer)
                && steps.stream().anyMatch(step -> step instanceof Delta || step instanceof Rescaling)) {
            throw codecs.unsupported();
        }
        return new CodecPipeline(chunks, ZarrCodec.undoing(steps), order, isBigEndian(serializer));
    }

    private static List<Integer> transposed(List<Integer> order, JsonPlace permutation) {
        List<Integer> axes = permutation.items().stream()
                .map(axis -> order.get((int) axis.integer(0, order.size() - 1L)))
                .toList();
        if (axes.size() != order.size() || !axes.containsAll(order)) {
            throw permutation.invalid("a list of all the axes");
        }
        return axes;
    }
}
