package io.tilefuse.benchmarks.rig;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A benchmark's figures, which are written as CSV. */
public final class Table {
    private static final MathContext DIGITS = new MathContext(3);

    private final List<List<String>> rows = new ArrayList<>();

    public Table(String... columns) {
        rows.add(List.of(columns));
    }

    /** Adds a row. Columns that it does not reach stay empty. */
    public void add(Object... values) {
        List<String> row = new ArrayList<>();
        for (Object value : values) {
            if (value instanceof Goal target) {
                row.add(target.goal());
                row.add(target.met() ? "yes" : "NO");
            } else {
                row.add(value instanceof Double figure ? format(figure) : value.toString());
            }
        }
        while (row.size() < rows.get(0).size()) {
            row.add("");
        }
        rows.add(row);
    }

    static String format(double figure) {
        return BigDecimal.valueOf(figure).round(DIGITS).stripTrailingZeros().toPlainString();
    }

    public void write(Path file) throws IOException {
        Files.write(
                file,
                rows.stream()
                        .map(row -> row.stream().map(Table::quoted).collect(Collectors.joining(",")))
                        .toList());
    }

    private static String quoted(String cell) {
        return cell.contains(",") || cell.contains("\"") ? '"' + cell.replace("\"", "\"\"") + '"' : cell;
    }
}
