package io.tilefuse.formats.table;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.io.Bytes;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * The records of a text that hold anything, as one separator cuts them.
 *
 * @param oneColumn whether no separator is in use, so that a pair of quotes alone in its line is a missing cell
 */
record TableLines(Bytes text, char separator, boolean oneColumn) {
    private static final int MOST_COLUMNS = 1 << 20;
    private static final int MOST_LINE_CHARACTERS = 1 << 24;
    private static final int SAMPLE_LINES = 200;
    private static final int SAMPLE_BYTES = 1 << 20;

    /** A comma may be a decimal mark and a blank mere padding, so they lose a tie. */
    private static final List<Character> SEPARATORS = List.of(';', '\t', '|', ',', ' ');

    /** With the separator under which the most lines have a number in a later column. */
    static TableLines of(Bytes text) {
        Bytes start = text.slice(0, Math.min(text.size(), SAMPLE_BYTES));
        char best = ',';
        long most = 0;
        for (char separator : SEPARATORS) {
            long score = new TableLines(start, separator, false)
                    .sample().stream().mapToLong(TableLines::score).sum();
            if (score > most) {
                best = separator;
                most = score;
            }
        }
        return new TableLines(text, best, most == 0);
    }

    /** For a reader that knows a table by its header. */
    static Stream<TableLines> underEachSeparator(Bytes text) {
        return SEPARATORS.stream().map(separator -> new TableLines(text, separator, false));
    }

    private static int score(TableLine line) {
        if (line.fields().size() == 1) {
            return FieldKind.of(line.field(0)) == FieldKind.NUMBER ? -1 : 0;
        }
        return line.count(FieldKind.NUMBER, 1) > 0 || FieldKind.of(line.field(0)) == FieldKind.NUMBER ? 1 : 0;
    }

    /** The first lines. If they cannot be read, that is for {@link #forEach} to report. */
    List<TableLine> sample() {
        List<TableLine> lines = new ArrayList<>();
        long fields = 0;
        try {
            for (Iterator<TableLine> each = stream().iterator();
                    lines.size() < SAMPLE_LINES && fields < MOST_COLUMNS && each.hasNext(); ) {
                lines.add(each.next());
                fields += lines.get(lines.size() - 1).fields().size();
            }
            return lines;
        } catch (CsvParseException e) {
            return lines;
        }
    }

    void forEach(Consumer<TableLine> action) {
        try {
            for (Iterator<TableLine> each = stream().iterator(); each.hasNext(); ) {
                action.accept(each.next());
            }
        } catch (CsvParseException e) {
            // The library wraps whatever its source throws.
            if (e.getCause() instanceof RasqlException cause) {
                throw cause;
            }
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "the text is not a table: %s%s",
                            String.valueOf(e.getMessage()),
                            e.getCause() == null ? "" : ": " + e.getCause().getMessage())
                    .advise("Look for a stray quote. A line may have 2^20 fields and 2^24 characters.");
        }
    }

    private Stream<TableLine> stream() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .trimWhitespacesAroundQuotes(separator != ' ' && separator != '\t')
                .build(
                        CsvRecordHandler.of(
                                limits -> limits.maxFields(MOST_COLUMNS).maxRecordSize(MOST_LINE_CHARACTERS)),
                        text.open())
                .stream()
                .map(this::line)
                .filter(line -> line.used() > 0);
    }

    private TableLine line(CsvRecord record) {
        if (oneColumn && record.getFields().equals(List.of(""))) {
            return new TableLine(record.getStartingLineNumber(), List.of(FieldKind.QUOTES));
        }
        List<String> fields = new ArrayList<>(record.getFieldCount());
        for (String field : record.getFields()) {
            // Blanks line columns up, so many of them are one separator.
            if (separator != ' ' || !field.isBlank()) {
                fields.add(field.strip());
            }
        }
        // The blank after a comment's hash separates nothing.
        if (separator == ' ' && fields.size() > 1 && fields.get(0).equals("#")) {
            fields.set(0, fields.remove(0) + " " + fields.get(0));
        }
        return new TableLine(record.getStartingLineNumber(), fields);
    }
}
