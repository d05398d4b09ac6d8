package io.tilefuse.formats;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.cells.BandedArray;
import io.tilefuse.formats.cells.CachedArray;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.request.DecodeRequest;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.exchange.DecodedArray;
import java.util.List;
import java.util.stream.IntStream;

/** {@code decode} for a format that is read as a {@link DataFile}. Several variables become the bands of a struct. */
final class VariableDecoder {
    private VariableDecoder() {}

    static DecodedArray decode(DataFile file, DecodeRequest request) {
        List<String> names = request.variableNames();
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
                .<TiledArray>map(CachedArray::new)
                .toList();
        TiledArray cells = bands.size() == 1 ? bands.get(0) : new BandedArray(names, bands);
        return new DecodedArray(
                cells, IntStream.range(0, cells.domain().dimension()).boxed().toList());
    }
}
