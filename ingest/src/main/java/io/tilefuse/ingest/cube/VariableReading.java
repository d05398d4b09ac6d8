package io.tilefuse.ingest.cube;

import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.model.array.TiledArray;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/**
 * A variable of a file, and how its cells are made.
 *
 * @param variable empty in a format without names
 * @param raw whether the file's own packing is left as it is
 */
public record VariableReading(String variable, boolean raw, List<Conversion> conversions) implements Serializable {
    public VariableReading(String variable, boolean raw) {
        this(variable, raw, List.of());
    }

    public VariableReading then(Conversion next) {
        return new VariableReading(
                variable,
                raw,
                Stream.concat(conversions.stream(), Stream.of(next)).toList());
    }

    /** Whether the cells leave the places that they have in the file. */
    boolean movesCells() {
        return conversions.stream().anyMatch(conversion -> !(conversion instanceof Recoding));
    }

    /** The converted cells, with the file's own metadata. */
    Dataset from(DataFile file) {
        Dataset own = file.read(variable, DataFile.Reading.of(raw));
        TiledArray cells = own.cells();
        for (Conversion conversion : conversions) {
            cells = conversion.apply(cells, own.metadata());
        }
        return new Dataset(cells, own.metadata(), own.unpacked());
    }
}
