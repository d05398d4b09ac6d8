package io.tilefuse.formats.table;

import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.Dataset;
import io.tilefuse.formats.request.OpenRequest;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Metadata;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** Reads CSV and its kin in one pass. */
public final class TableFile implements DataFile {
    private final Heading heading;
    private final Columns columns;
    private final Optional<RowLabels> labels;
    private final Rows rows;
    private final Decimals decimals;

    /** Of the columns that have a name or a cell. */
    private final List<String> names;

    private final List<Axis> axes = new ArrayList<>();
    private Line narrowest;
    private Line widest;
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
        int first = sample.indexOf(heading.first());
        List<Line> firstRows = sample.subList(first, sample.size());
        this.columns = Columns.of(heading, firstRows);
        this.labels = columns.label().stream()
                .mapToObj(column -> new RowLabels(heading, column))
                .findFirst();
        this.decimals = new Decimals(new Thousands(firstRows, columns.cells(), lines.separator()));
        this.rows = new Rows(request.workspace().spool(), columns.cells().size());
        this.narrowest = heading.first();
        this.widest = heading.header().used() > heading.first().used() ? heading.header() : heading.first();
        lines.forEach(line -> {
            if (line.number() >= heading.first().number() && !line.isRemark()) {
                add(line);
            }
            lastLine = line.number();
        });
        int used = Math.max(widest.used(), columns.cells().get(0) + 1);
        if (narrowest.fields().size() < used) {
            throw uneven(narrowest, widest);
        }
        this.names = columns.cells().stream()
                .filter(column -> column < used)
                .map(heading::name)
                .toList();
        boolean lone = names.size() == 1 && labels.isEmpty();
        if (lone && skippedLine > 0) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("line %d is empty, which in a table of one column may be a missing cell", skippedLine)
                    .advise("Write nan there, or remove the line.");
        }
        decimals.finish(lines.separator());
        if (lines.separator() == ',') {
            Doubts.requireSeparatingCommas(heading, sample);
        }
        if (lone) {
            Doubts.requireNoCellAbove(sample.subList(0, first));
        }
        axes.add(labels.map(RowLabels::axis).orElse(Axis.named("row")));
        if (names.size() > 1) {
            axes.add(columnAxis());
        }
        IntStream.range(0, heading.header().used()).forEach(heading.header()::legible);
    }

    @Override
    public List<String> variables() {
        return List.of("");
    }

    @Override
    public Dataset read(String variable, Reading reading) {
        boolean holes = reading != Reading.PLAIN;
        Band band = new Band(names.size() == 1 ? names.get(0) : "", Map.of(), OptionalLong.empty());
        return new Dataset(
                rows.cells(names.size(), holes),
                new Metadata(axes, List.of(band), Optional.empty(), Optional.empty(), Map.of(), holes));
    }

    @Override
    public List<String> omissions(String variable) {
        return columns.omissions();
    }

    private void add(Line line) {
        StopSignal.check();
        if (line.used() > heading.end()) {
            throw uneven(heading.first(), line);
        }
        columns.requireNothingLost(line);
        labels.ifPresent(column -> column.add(line));
        skippedLine = lastLine > 0 && line.number() > lastLine + 1 ? lastLine + 1 : skippedLine;
        rows.add(n -> {
            int column = columns.cells().get(n);
            return Field.isMissing(line.field(column)) ? null : decimals.read(line, column);
        });
        narrowest = line.fields().size() < narrowest.fields().size() ? line : narrowest;
        widest = line.used() > widest.used() ? line : widest;
    }

    private static RasqlException uneven(Line narrow, Line wide) {
        return narrow.error(
                        "has %d field(s), but line %d has %d", narrow.fields().size(), wide.number(), wide.used())
                .advise(
                        "Give every row all its separators, and remove totals and notes. Commas cannot both separate fields and be"
                                + " decimal marks. If the last line is the short one, the file may be cut off.");
    }

    private Axis columnAxis() {
        Axis axis = Axis.named(axes.get(0).name().equals("col") ? "col_" : "col");
        boolean named = names.stream().allMatch(name -> !name.isEmpty() && Field.of(name) != Field.NUMBER);
        return named && new HashSet<>(names).size() == names.size() ? axis.with(new Labels(names)) : axis;
    }
}
