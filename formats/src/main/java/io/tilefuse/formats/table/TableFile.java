package io.tilefuse.formats.table;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Metadata;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads CSV and its kin in one pass. */
public final class TableFile implements DataFile {
    private static final long MOST_LABEL_BYTES = Runtime.getRuntime().maxMemory() / 3;
    /** A string, and its places in a list and in a set. */
    private static final int LABEL_OVERHEAD_BYTES = 96;

    private static final Pattern NUMBER_WORD = Pattern.compile("(?<![\\p{L}\\d_])\\d");
    private static final Pattern FRACTION_WORD = Pattern.compile("\\d\\.\\d");

    private final Heading heading;
    private final int end;
    private final Rows rows;
    private final Decimals decimals;
    private final List<String> labels = new ArrayList<>();
    private final List<Axis> axes = new ArrayList<>();

    /** The number of fields in use in any line. */
    private int used;

    private Line narrowest;
    private Line widest;
    private long labelBytes;
    private long lastLine;
    private long skippedLine;

    public TableFile(OpenRequest request) {
        Lines lines = Lines.of(request.bytes());
        List<Line> sample = lines.sample();
        if (sample.isEmpty()) {
            // Reading on gives the reason, if there is one.
            lines.forEach(line -> {});
        }
        this.heading = Heading.of(sample);
        List<Line> firstRows = sample.subList(sample.indexOf(heading.first()), sample.size());
        this.decimals = new Decimals(new Thousands(firstRows, heading.start(), lines.separator()));
        this.end = Math.max(heading.first().fields().size(), heading.header().used());
        this.rows = new Rows(request.workspace().spool(), Math.max(1, end - heading.start()));
        this.used = Math.max(heading.start() + 1, heading.header().used());
        this.narrowest = heading.first();
        this.widest = heading.header().used() > heading.first().used() ? heading.header() : heading.first();
        lines.forEach(line -> {
            if (line.number() >= heading.first().number() && !line.isRemark()) {
                add(line);
            }
            lastLine = line.number();
        });
        requireEvenRows();
        decimals.finish(lines.separator());
        if (lines.separator() == ',') {
            requireSeparatingCommas(sample);
        }
        if (columns() == 1 && !heading.labelled()) {
            requireNoCellAbove(sample.subList(0, sample.indexOf(heading.first())));
        }
        axes.add(rowAxis());
        if (columns() > 1) {
            axes.add(columnAxis());
        }
        heading.header().fields().forEach(name -> requireLegible(name, heading.header()));
    }

    /** The decoder leaves U+FFFD for bytes that are not UTF-8. In a title, which is skipped, that does no harm. */
    private static void requireLegible(String label, Line line) {
        if (label.indexOf('\ufffd') >= 0) {
            throw line.error("has '%.60s', which is not UTF-8", label)
                    .advise("Save the table as CSV UTF-8, or convert it, as with iconv -f windows-1252 -t utf-8.");
        }
    }

    @Override
    public List<String> variables() {
        return List.of("");
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        boolean holes = reading != Reading.PLAIN;
        Band band = new Band(columns() == 1 ? heading.name(heading.start()) : "", Map.of(), OptionalLong.empty());
        return new Dataset(
                rows.cells(columns(), holes),
                new Metadata(axes, List.of(band), Optional.empty(), Optional.empty(), Map.of(), holes));
    }

    private int columns() {
        return used - heading.start();
    }

    private void add(Line line) {

        StopSignal.check();
        int start = heading.start();
        if (line.used() > end) {
            throw uneven(heading.first(), line);
        }
        for (int column = 0; column < (heading.labelled() ? start - 1 : start); column++) {
            if (!line.field(column).isEmpty()) {
                throw line.error(
                                "has '%.60s' in column %d, which is empty in the rows above",
                                line.field(column), column + 1)
                        .advise("Give the table a header that names every column.");
            }
        }
        if (heading.labelled()) {
            requireLegible(line.field(start - 1), line);
            label(line.field(start - 1));
        }
        skippedLine = lastLine > 0 && line.number() > lastLine + 1 ? lastLine + 1 : skippedLine;
        rows.add(column -> Field.isMissing(line.field(start + column)) ? null : decimals.read(line, start + column));
        narrowest = line.fields().size() < narrowest.fields().size() ? line : narrowest;
        if (line.used() > used) {
            used = line.used();
            widest = line;
        }
    }

    private void label(String text) {
        labelBytes += LABEL_OVERHEAD_BYTES + 2L * text.length();
        if (labels.size() == Coordinates.MOST_LISTED || labelBytes > MOST_LABEL_BYTES) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("the table has too many labelled rows: more than %d", labels.size())
                    .advise("There may be 2^24 labels, in a third of the heap. Raise -Xmx, or split the table.");
        }
        labels.add(text);
    }

    private void requireEvenRows() {
        if (narrowest.fields().size() < used) {
            throw uneven(narrowest, widest);
        }
        if (skippedLine > 0 && columns() == 1 && !heading.labelled()) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("line %d is empty, which in a table of one column may be a missing cell", skippedLine)
                    .advise("Write nan there, or remove the line.");
        }
    }

    /** One column with decimal commas looks like two of whole numbers, but for its header or a leading zero. */
    private void requireSeparatingCommas(List<Line> sample) {
        int first = sample.indexOf(heading.first());
        List<Line> lines = sample.subList(first, sample.size());
        if (end == 2
                && heading.header().fields().isEmpty()
                && lines.stream()
                        .allMatch(line ->
                                line.field(0).matches("-?\\d+") && line.field(1).matches("\\d+"))
                && ((first > 0
                                && sample.get(first - 1).fields().size() == 1
                                && sample.get(first - 1).number() + 1
                                        == heading.first().number())
                        || lines.stream()
                                .anyMatch(line -> line.field(1).matches("0\\d+")
                                        || line.field(0).equals("-0")))) {
            throw heading.first()
                    .error("may be two numbers, or one with a decimal comma")
                    .advise("Give the table a header that names both columns, or save it with a decimal point.");
        }
    }

    /** In one column, a spoilt first cell such as {@code about 1.5} looks like the last line of the title. */
    private static void requireNoCellAbove(List<Line> title) {
        if (title.isEmpty()) {
            return;
        }
        Line last = title.get(title.size() - 1);
        boolean second = title.size() > 1 && title.get(title.size() - 2).number() + 1 == last.number();
        String text = String.join(" ", last.fields());
        if (!last.isComment()
                && (second ? NUMBER_WORD : FRACTION_WORD).matcher(text).find()) {
            throw last.error("has '%.60s', which may be a header or a cell", text)
                    .advise("If it is a header, start it with '#'. If it is a cell, leave only its number.");
        }
    }

    private static RasqlException uneven(Line narrow, Line wide) {
        return narrow.error(
                        "has %d field(s), but line %d has %d", narrow.fields().size(), wide.number(), wide.used())
                .advise(
                        "Give every row all its separators, and remove totals and notes. Commas cannot both separate fields and be"
                                + " decimal marks. If the last line is the short one, the file may be cut off.");
    }

    private Axis rowAxis() {
        if (!heading.labelled()) {
            return Axis.named("row");
        }
        String name = heading.name(heading.start() - 1);
        List<String> dates = Dates.spelledOut(name, labels);
        if (dates.stream().anyMatch(Dates::looksLikeOne)) {
            return Axis.of(name.isEmpty() ? "time" : name, distinct(Dates.parse(dates)));
        }
        if (IntStream.range(0, labels.size()).allMatch(n -> labels.get(n).equals(Integer.toString(n)))) {
            return Axis.named("row");
        }
        if (heading.header().fields().isEmpty()
                && labels.size() > 1
                && labels.stream().skip(1).allMatch(label -> Field.of(label) != Field.TEXT)) {
            throw heading.first()
                    .error("starts with '%.60s', but the rows below start with numbers", labels.get(0))
                    .advise(
                            "If it is a header, put a letter before each name that is a number. Leave a missing number empty.");
        }
        return Axis.of(name.isEmpty() ? "row" : name, distinct(new Labels(labels)));
    }

    private Coordinates distinct(Coordinates coordinates) {
        Set<String> seen = new HashSet<>();
        for (String label : labels) {
            if (!seen.add(label)) {
                throw ErrorCode.CONVERSION_FAILED
                        .error("the first column labels more than one row '%.60s'", label)
                        .advise("Pivot the table, so that each label has one row, or leave that column out.");
            }
        }
        return coordinates;
    }

    private Axis columnAxis() {
        List<String> names =
                IntStream.range(heading.start(), used).mapToObj(heading::name).toList();
        Axis axis = Axis.named(axes.get(0).name().equals("col") ? "col_" : "col");
        boolean named = names.stream().allMatch(name -> !name.isEmpty() && Field.of(name) != Field.NUMBER);
        return named && new HashSet<>(names).size() == names.size() ? axis.with(new Labels(names)) : axis;
    }
}
