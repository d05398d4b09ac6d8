package io.tilefuse.formats.table;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.contract.DataFile;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.formats.io.Spool;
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

/** A table whose rows and columns are the axes of its array. */
final class WideTable implements DataFile {
    private final Heading heading;
    private final Columns columns;
    private final Optional<RowLabels> labels;
    private final SpooledRows rows;
    private final Decimals decimals;
    private final List<String> skipped;

    /** Of the columns that have a name or a cell. */
    private final List<String> names;

    private final List<Axis> axes = new ArrayList<>();
    private TableLine narrowest;
    private TableLine widest;
    private long lastLine;
    private long skippedLine;

    WideTable(TableBody body, Spool spool) {
        TableLines lines = body.lines();
        this.heading = body.heading();
        this.skipped = body.omissions();
        this.columns = Columns.of(heading, body.sample());
        this.decimals = body.decimals(columns.cells());
        this.labels = columns.label().stream()
                .mapToObj(column -> new RowLabels(heading, column, decimals))
                .findFirst();
        this.rows = new SpooledRows(spool, columns.cells().size());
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
            throw TableBody.uneven(narrowest, widest);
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
        if (lines.separator() == ',') {
            AmbiguousTables.requireSeparatingCommas(body);
        }
        if (lone) {
            AmbiguousTables.requireNoCellAbove(body.above());
        }
        axes.add(labels.map(RowLabels::axis).orElse(Axis.named("row")));
        if (names.size() > 1) {
            axes.add(columnAxis());
        }
        decimals.finish(lines.separator());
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
        List<String> told = new ArrayList<>(skipped);
        told.addAll(columns.omissions());
        if (names.size() > 1
                && heading.header().used() > 0
                && !heading.isNumbered()
                && axes.get(1).coordinates().isEmpty()) {
            told.add("The columns' names were left out, since some are empty or the same.");
        }
        if (heading.isNumbered()
                && axes.stream().allMatch(axis -> axis.numbers().isPresent())
                && heading.name(heading.margin()).isEmpty()) {
            told.add(
                    "The first row and column were read as coordinates. If they are cells, write nan in the empty corner.");
        }
        return told;
    }

    private void add(TableLine line) {
        StopSignal.check();
        if (line.used() > heading.end()) {
            throw TableBody.uneven(heading.first(), line);
        }
        columns.requireNothingLost(line);
        labels.ifPresent(column -> column.add(line));
        skippedLine = lastLine > 0 && line.number() > lastLine + 1 ? lastLine + 1 : skippedLine;
        rows.add(n -> {
            int column = columns.cells().get(n);
            return FieldKind.isMissing(line.field(column)) ? null : decimals.read(line, column);
        });
        narrowest = line.fields().size() < narrowest.fields().size() ? line : narrowest;
        widest = line.used() > widest.used() ? line : widest;
    }

    private Axis columnAxis() {
        String[] corner = NumberedHeader.cornerNames(heading.name(heading.margin()));
        String wish = heading.isNumbered() && corner.length > 1 ? corner[1] : "col";
        Axis axis = Axis.named(axes.get(0).name().equals(wish) ? wish + "_" : wish);
        if (heading.isNumbered()) {
            List<Number> numbers = columns.cells().subList(0, names.size()).stream()
                    .map(column -> decimals.readFinite(heading.header(), column))
                    .toList();
            if (numbers.stream().map(Number::doubleValue).distinct().count() < numbers.size()) {
                throw heading.header().error("has a coordinate twice").advise("Give each column a number of its own.");
            }
            return AxisHeadings.axis(axis.name(), numbers);
        }
        boolean named = names.stream().allMatch(name -> !name.isEmpty() && FieldKind.of(name) != FieldKind.NUMBER);
        return named && new HashSet<>(names).size() == names.size() ? axis.with(new Labels(names)) : axis;
    }
}
