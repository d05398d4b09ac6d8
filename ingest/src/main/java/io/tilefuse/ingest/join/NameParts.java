package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.formats.stac.StacAsset;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.ListedNumbers;
import io.tilefuse.model.axes.Period;
import io.tilefuse.model.axes.Times;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a pattern reads in the names of the files. The names decide together whether an axis has numbers or labels. */
final class NameParts {
    /** With a leading zero it is a code, such as a tile's or a station's. */
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,14})(\\.\\d+)?");

    private final List<Axis> storedAxes;
    private final boolean assetsAreFields;
    private final Map<SourceFile, Map<String, String>> values = new HashMap<>();
    private final Map<String, NamePattern.Kind> kinds;

    NameParts(List<SourceFile> files, Optional<NamePattern> pattern, List<Axis> storedAxes, boolean assetsAreFields) {
        this.assetsAreFields = assetsAreFields;
        this.storedAxes = storedAxes;
        pattern.ifPresent(parts -> files.forEach(file -> values.put(file, parts.read(file.path(), file.toString()))));
        kinds = pattern.map(NamePattern::kinds).orElseGet(LinkedHashMap::new);
        kinds.replaceAll((part, kind) -> kind == NamePattern.Kind.ANY ? kindOf(part) : kind);
    }

    private NamePattern.Kind kindOf(String part) {
        boolean numbers = values.keySet().stream()
                        .allMatch(file -> NUMBER.matcher(value(file, part)).matches())
                && stored(part).map(axis -> axis.numbers().isPresent()).orElse(true);
        return numbers ? NamePattern.Kind.NUMBER : NamePattern.Kind.TEXT;
    }

    boolean giveDates() {
        return kinds.containsValue(NamePattern.Kind.DATE);
    }

    /** Whether they tell files apart by more than a date, so that those of one array may have different variables. */
    boolean giveMoreThanDates() {
        return kinds.values().stream().anyMatch(kind -> kind != NamePattern.Kind.DATE);
    }

    /** As a query can spell it, or empty. A field named 4 would be a trap, since {@code c.4} is the fifth. */
    String band(SourceFile file) {
        return asField(file.asset()
                .filter(asset -> assetsAreFields)
                .map(StacAsset::key)
                .orElseGet(() -> value(file, NamePattern.BAND)));
    }

    static String asField(String name) {
        return name.replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "b");
    }

    /** The time of the STAC item that names a file, as an axis of one step. */
    Optional<Axis> itemTime(SourceFile file) {
        return file.asset().map(StacAsset::time).map(time -> {
            Calendar calendar = calendarOf("time");
            long second = Period.parse(
                            time.truncatedTo(ChronoUnit.SECONDS).toString().replace("Z", ""), calendar)
                    .first();
            return Axis.of("time", new Times(calendar, new long[] {second + time.getLong(ChronoField.MICRO_OF_SECOND)
            }));
        });
    }

    /** A time axis of one step that does not say when it is takes its date from the file's item or name. */
    Axis dated(SourceFile file, Axis axis, long extent) {
        if (!SourceVariable.isUndatedStep(axis, extent)) {
            return axis;
        }
        return itemTime(file).orElseGet(() -> kinds.get("time") == NamePattern.Kind.DATE ? axis(file, "time") : axis);
    }

    /**
     * The axes, of one coordinate each, that the name adds to the file's own.
     *
     * @param timed whether the file says when it holds. That is exact, and a date in its name only a hint
     */
    List<Axis> axes(SourceFile file, List<Axis> own, boolean timed) {
        List<Axis> axes = new ArrayList<>();
        kinds.forEach((part, kind) -> {
            boolean taken = own.stream().anyMatch(axis -> axis.name().equals(part));
            if (part.equals(NamePattern.BAND)
                    || (timed && kind == NamePattern.Kind.DATE && (taken || part.equals("time")))) {
                return;
            }
            if (taken) {
                throw ErrorCode.BAD_IMPORT
                        .error("%s: the file has an axis %s of its own", file, part)
                        .advise("Give that part of the pattern another name, or put * in its place.");
            }
            axes.add(axis(file, part));
        });
        return axes;
    }

    private Axis axis(SourceFile file, String part) {
        String value = value(file, part);
        return Axis.of(
                part,
                switch (Objects.requireNonNull(kinds.get(part))) {
                    case DATE -> date(file, part);
                    case NUMBER -> new ListedNumbers(Atom.DOUBLE, new double[] {Double.parseDouble(value)});
                    case TEXT, ANY -> new Labels(List.of(value));
                });
    }

    private Calendar calendarOf(String axis) {
        return stored(axis).flatMap(Axis::times).map(Times::calendar).orElse(Calendar.PROLEPTIC_GREGORIAN);
    }

    private Times date(SourceFile file, String part) {
        Calendar calendar = calendarOf(part);
        try {
            return new Times(calendar, new long[] {
                Period.parse(value(file, part), calendar).first()
            });
        } catch (RasqlException mistake) {
            throw mistake.about(file.toString());
        }
    }

    private String value(SourceFile file, String part) {
        return values.getOrDefault(file, Map.of()).getOrDefault(part, "");
    }

    private Optional<Axis> stored(String name) {
        return storedAxes.stream().filter(axis -> axis.name().equals(name)).findFirst();
    }
}
