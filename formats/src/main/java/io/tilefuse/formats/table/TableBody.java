package io.tilefuse.formats.table;

import io.tilefuse.api.RasqlException;
import io.tilefuse.model.StopSignal;
import java.util.List;
import java.util.function.Consumer;

/**
 * The rows of a table.
 *
 * @param above the lines before them
 * @param sample the first of them
 */
record TableBody(TableLines lines, Heading heading, List<TableLine> above, List<TableLine> sample) {
    /** A sentence for each line between the header and the rows, such as one of units. */
    List<String> omissions() {
        return above.stream()
                .filter(line -> heading.header().used() > 0
                        && line.number() > heading.header().number()
                        && !line.isRemark())
                .map(line -> "Line %d, below the header, was left out: %.60s"
                        .formatted(
                                line.number(), String.join(" ", line.fields()).strip()))
                .toList();
    }

    /** A reader of the numbers in these columns. */
    Decimals decimals(List<Integer> columns) {
        return new Decimals(new DigitGrouping(sample, columns, lines.separator()));
    }

    void forEach(Consumer<TableLine> action) {
        lines.forEach(line -> {
            StopSignal.check();
            if (line.number() >= heading.first().number() && !line.isRemark()) {
                action.accept(line);
            }
        });
    }

    static RasqlException uneven(TableLine narrow, TableLine wide) {
        return narrow.error(
                        "has %d field(s), but line %d has %d", narrow.fields().size(), wide.number(), wide.used())
                .advise(
                        "Give every row all its separators, and remove totals and notes. Commas cannot both separate fields and be"
                                + " decimal marks. If the last line is the short one, the file may be cut off.");
    }
}
