package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cells.BandedArray;
import io.tilefuse.formats.cells.CachedArray;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.raster.RasterFile;
import io.tilefuse.formats.request.DecodeRequest;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.formats.text.TextDecoder;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.array.TransposedArray;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** What {@code decode} shows of a file: its plain numbers, with several variables as the bands of a struct. */
final class DecodeView {
    /** A picture is stored row by row, and rasql's first axis is x. */
    static final List<Integer> PICTURE_AXES = List.of(1, 0);

    private DecodeView() {}

    /** The file holds nothing but the request's bytes and spools, which the query closes. */
    static TransposedArray of(Format format, DecodeRequest request) throws IOException {
        // Told neither a domain nor a type, a table must speak for itself.
        if (format == Format.JSON
                || (format == Format.CSV
                        && !request.options().formatParameters().keys().isEmpty())) {
            TiledArray cells = TextDecoder.read(request);
            return request.select(cells, axesOf(cells));
        }
        DataFile file = format.open(new OpenRequest(request.bytes(), Optional.empty(), request.workspace()));
        TiledArray cells = cellsOf(file, request.variableNames());
        TransposedArray chosen = request.select(cells, file instanceof RasterFile ? PICTURE_AXES : axesOf(cells));
        return TransposedArray.selecting(new CachedArray(chosen.stored()), chosen.storedAxes());
    }

    private static List<Integer> axesOf(TiledArray cells) {
        return IntStream.range(0, cells.domain().dimension()).boxed().toList();
    }

    private static TiledArray cellsOf(DataFile file, List<String> wanted) {
        List<String> names = wanted;
        if (names.isEmpty() || file.variables().equals(List.of(""))) {
            names = file.variables();
            if (names.size() != 1) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("the file has %d variables with data: %.500s", names.size(), String.join(", ", names))
                        .advise("Choose with the option variables, as in {\"variables\": [\"name\"]}.");
            }
        }
        List<TiledArray> bands = names.stream()
                .map(name -> file.read(name, DataFile.Reading.PLAIN).cells())
                .toList();
        return bands.size() == 1 ? bands.get(0) : new BandedArray(names, bands);
    }
}
