package io.tilefuse.formats.table;

import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.request.OpenRequest;
import java.util.List;
import java.util.Optional;

/** Reads CSV and its kin. */
public final class TableFile {
    private TableFile() {}

    /** A table is long if several columns together say which cell a row is for, and otherwise wide. */
    public static DataFile open(OpenRequest request) {
        TableLines lines = TableLines.of(request.bytes());
        List<TableLine> sample = lines.sample();
        if (sample.isEmpty()) {
            // Reading on gives the reason, if there is one.
            lines.forEach(line -> {});
        }
        Heading heading = Heading.of(sample);
        int first = sample.indexOf(heading.first());
        TableBody body = new TableBody(lines, heading, sample.subList(0, first), sample.subList(first, sample.size()));
        Optional<DataFile> cube = TableKeys.find(body).map(keys -> new LongTable(body, keys));
        return cube.orElseGet(() -> new WideTable(body, request.workspace().spool()));
    }
}
