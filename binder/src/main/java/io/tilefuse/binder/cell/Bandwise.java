package io.tilefuse.binder.cell;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.value.Cell;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Pairs the bands of several cells. A cell that is no struct goes with every band of those that are. */
public final class Bandwise {
    private Bandwise() {}

    /** The function's results on each band, under the first struct's field names. */
    public static Cell map(String operation, List<Cell> cells, Function<List<Cell>, Cell> function) {
        for (Cell cell : cells) {
            if (cell.type() instanceof StructType first) {
                List<Cell> bands = pair(operation, cells).stream()
                        .map(band -> map(operation, band, function))
                        .toList();
                return Cell.struct(first, bands, bands.get(0).nulls());
            }
        }
        return function.apply(cells).derivedFrom(cells);
    }

    /** For each band, that band of every cell. */
    static List<List<Cell>> pair(String operation, List<Cell> cells) {
        List<List<Cell>> bands = cells.stream().map(Cell::bands).toList();
        int count = bands.stream().mapToInt(List::size).max().orElseThrow();
        for (Cell cell : cells) {
            if (cell.isStruct() && cell.type().bands().size() != count) {
                throw ErrorCode.UNEQUAL_TYPES
                        .error(
                                "%s needs structs with equally many bands, not %d and %d",
                                operation, cell.type().bands().size(), count)
                        .advise("Build one that matches, as in {a.0, a.1}.");
            }
        }
        return IntStream.range(0, count)
                .mapToObj(n -> bands.stream()
                        .map(each -> each.get(Math.min(n, each.size() - 1)))
                        .toList())
                .toList();
    }
}
