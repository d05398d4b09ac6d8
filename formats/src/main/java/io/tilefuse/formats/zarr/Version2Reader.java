package io.tilefuse.formats.zarr;

import io.tilefuse.formats.files.KeyStore;
import io.tilefuse.model.array.TransposedArray;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a {@code .zarray}. */
final class Version2Reader {

    private Version2Reader() {}

    static ZarrArray array(KeyStore store, String prefix, String name, JsonPlace document, JsonPlace attributes) {
        document.get("zarr_format").integer(2, 2);
        JsonPlace dimensions = attributes.get(ZarrAttributes.DIMENSIONS);
        JsonPlace fill = document.get("fill_value");
        // xarray takes the fill value for the mark of a missing cell, but opens only arrays that name their dimensions.
        JsonPlace mark = fill.exists() && dimensions.exists() ? fill : attributes.get(ZarrAttributes.FILL_VALUE);
        return new ZarrArray(
                name,
                new ZarrArray.Description(
                        document.get("shape"), document.get("dtype"), fill, mark, dimensions, attributes),
                () -> pipeline(store, prefix, document));
    }

    private static CodecPipeline pipeline(KeyStore store, String prefix, JsonPlace document) {
        int dimension = document.get("shape").items().size();
        String separator = document.get("dimension_separator").choice(".", "/");
        List<JsonPlace> steps = new ArrayList<>(document.get("filters").items());
        if (document.get("compressor").exists()) {
            steps.add(document.get("compressor"));
        }
        if (document.get("dtype").spell().equals("\"|O\"")
                && (steps.isEmpty() || !steps.remove(0).get("id").text().equals("vlen-utf8"))) {
            throw document.get("filters").unsupported();
        }
        return new CodecPipeline(
                Chunks.keyed(
                        store,
                        document.get("chunks").extents(dimension),
                        index -> prefix + Chunks.key(index, separator)),
                ZarrCodec.undoing(steps.stream()
                        .map(step -> ZarrCodec.named(step.get("id").text(), step, step))
                        .toList()),
                document.get("order").choice("C", "F").equals("F")
                        ? TransposedArray.reversal(dimension)
                        : IntStream.range(0, dimension).boxed().toList(),
                false);
    }
}
