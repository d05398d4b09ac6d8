package io.tilefuse.engine.ingest.plan;

import io.tilefuse.api.RasqlException;
import io.tilefuse.engine.schedule.Workers;
import io.tilefuse.formats.Dataset;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Listed;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Period;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.tile.TiledArray;
import io.tilefuse.model.type.Atom;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the name and the header of every file. */
public final class Survey {
    /** With a leading zero it is a code, such as a tile's or a station's. */
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,14})(\\.\\d+)?");

    private final List<SourceFile> files;
    private final Variables variables;
    private final List<Axis> storedAxes;
    private final Map<String, NamePattern.Kind> kinds;
    private final List<Map<String, String>> names;

    /** Thousands of files repeat the same long lists of coordinates, which are kept once. */
    private final Map<Object, Object> seen = new ConcurrentHashMap<>();

    /** What was left out, each with the first file of which it is true. */
    private final ConcurrentMap<String, Integer> omissions = new ConcurrentSkipListMap<>();

    private final AtomicInteger firstUsed = new AtomicInteger(Integer.MAX_VALUE);
    private List<SourceFile> unused = List.of();

    public Survey(
            List<SourceFile> files, Optional<NamePattern> pattern, List<String> wanted, Optional<Metadata> stored) {
        this.files = files;
        variables = new Variables(
                wanted,
                stored.stream()
                        .flatMap(array -> array.bands().stream())
                        .map(Band::name)
                        .toList());
        storedAxes = stored.map(Metadata::axes).orElse(List.of());
        names = files.stream()
                .map(file -> pattern.map(parts -> parts.read(file.path())).orElse(Map.of()))
                .toList();
        kinds = pattern.map(NamePattern::kinds).orElseGet(LinkedHashMap::new);
        kinds.remove(NamePattern.BAND);
        kinds.replaceAll((name, kind) -> kind == NamePattern.Kind.ANY ? kindOf(name) : kind);
    }

    private NamePattern.Kind kindOf(String part) {
        boolean numbers =
                names.stream().allMatch(name -> NUMBER.matcher(name.get(part)).matches())
                        && stored(part).map(axis -> axis.numbers().isPresent()).orElse(true);
        return numbers ? NamePattern.Kind.NUMBER : NamePattern.Kind.TEXT;
    }

    private Optional<Axis> stored(String name) {
        return storedAxes.stream().filter(axis -> axis.name().equals(name)).findFirst();
    }

    /** The sources, in the order of the files. */
    public List<Source> sources(Workers workers) {
        List<Source> listed = survey(workers, variables::of);
        List<Source> sources = listed.isEmpty() ? survey(workers, variables::unlisted) : listed;
        variables.requireAllAmong(sources);
        Set<SourceFile> used = sources.stream().map(Source::file).collect(Collectors.toSet());
        unused = files.stream().filter(file -> !used.contains(file)).toList();
        return sources;
    }

    private List<Source> survey(Workers workers, Function<SourceFile, List<String>> choice) {
        List<List<Source>> found = new ArrayList<>(Collections.nCopies(files.size(), List.of()));
        workers.forEach(files.size(), n -> {
            found.set(
                    n,
                    choice.apply(files.get(n)).stream()
                            .map(variable -> source(n, variable))
                            .toList());
            if (files.size() > 1) {
                files.get(n).close();
            }
            workers.ticket().meter().visit(1);
        });
        return found.stream().flatMap(List::stream).toList();
    }

    /** What the user should know of the {@link #sources}. */
    public List<String> notes() {
        return Stream.concat(
                        unused.stream()
                                .limit(1)
                                .map(first -> "Files without %s were left out: %d, such as %s."
                                        .formatted(String.join(" or ", variables.wanted()), unused.size(), first)),
                        omissions.entrySet().stream()
                                .map(omission -> files.get(omission.getValue()) + ": " + omission.getKey()))
                .toList();
    }

    private Source source(int n, String variable) {
        SourceFile file = files.get(n);
        Dataset dataset = file.read(variable);
        file.content().omissions(variable).forEach(omission -> omissions.merge(omission, n, Math::min));
        TiledArray cells = dataset.cells();
        Metadata said = dataset.metadata();
        if (cells.domain().dimension() == 0) {
            throw ErrorCode.BAD_IMPORT.error("%s: %s is a single value and not an array", file, variable);
        }
        // An array takes the attributes of the first file. A band is named for its variable, to find that again.
        Metadata kept = new Metadata(
                IntStream.range(0, said.axes().size())
                        .mapToObj(axis -> shared(
                                dated(n, said.axes().get(axis), cells.domain().extent(axis))))
                        .toList(),
                shared(
                        said.bands().size() == 1 && !variable.isEmpty()
                                ? List.of(new Band(
                                        variable,
                                        said.bands().get(0).attributes(),
                                        said.bands().get(0).nodata()))
                                : said.bands()),
                shared(said.crs()),
                said.rotation(),
                firstUsed.accumulateAndGet(n, Math::min) == n ? said.attributes() : Map.of(),
                true);
        String field = Stream.of(asWord(names.get(n).getOrDefault(NamePattern.BAND, "")), variables.fieldOf(variable))
                .filter(part -> !part.isEmpty())
                .distinct()
                .collect(Collectors.joining("_"));
        return new Source(
                file,
                variable,
                field,
                outerAxes(n, variable, kept),
                cells.cellType(),
                cells.domain(),
                cells.grid(),
                kept);
    }

    /** A time axis of one step that does not say when it is takes its date from the file's name. */
    private Axis dated(int n, Axis axis, long extent) {
        String date = kinds.get("time") == NamePattern.Kind.DATE ? names.get(n).get("time") : null;
        return date != null && Source.isUndatedStep(axis, extent)
                ? Axis.of("time", coordinate(files.get(n), "time", NamePattern.Kind.DATE, date))
                : axis;
    }

    /** A field named 4 would be a trap, since {@code c.4} is the fifth. */
    private static String asWord(String band) {
        return band.replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "b");
    }

    private List<Axis> outerAxes(int n, String variable, Metadata own) {
        SourceFile file = files.get(n);
        OptionalInt ownTime = Grids.timeAxis(own.axes());
        // A lone file with one instant keeps its shape, unless it joins a series.
        boolean inSeries = files.size() > 1
                || Grids.timeAxis(storedAxes).isPresent()
                || kinds.containsValue(NamePattern.Kind.DATE);
        Optional<Axis> scalar = ownTime.isEmpty() ? file.content().scalarTime(variable) : Optional.empty();
        Optional<Axis> instant = inSeries ? scalar : Optional.empty();
        if (!inSeries && scalar.isPresent()) {
            omissions.put(
                    "Its one time made no axis. To begin a series, import two files together, or give a --pattern with {time}.",
                    n);
        }
        List<Axis> axes = new ArrayList<>();
        kinds.forEach((name, kind) -> {
            boolean taken = own.axes().stream().anyMatch(axis -> axis.name().equals(name));
            // The times inside a file are exact, and those in its name only a hint.
            if (kind == NamePattern.Kind.DATE
                    && (name.equals("time") || taken)
                    && (ownTime.isPresent() || instant.isPresent())) {
                return;
            }
            if (taken) {
                throw ErrorCode.BAD_IMPORT
                        .error("%s: the file has an axis %s of its own", file, name)
                        .advise("Give that part of the pattern another name, or put * in its place.");
            }
            axes.add(Axis.of(
                    name,
                    coordinate(
                            file,
                            name,
                            kind,
                            Objects.requireNonNull(names.get(n).get(name)))));
        });
        instant.ifPresent(axes::add);
        return axes;
    }

    private Coordinates coordinate(SourceFile file, String axis, NamePattern.Kind kind, String value) {
        if (kind != NamePattern.Kind.DATE) {
            return kind == NamePattern.Kind.TEXT
                    ? new Labels(List.of(value))
                    : new Listed(Atom.DOUBLE, new double[] {Double.parseDouble(value)});
        }
        Calendar calendar =
                stored(axis).flatMap(Axis::times).map(Times::calendar).orElse(Calendar.PROLEPTIC_GREGORIAN);
        try {
            return new Times(calendar, new long[] {Period.parse(value, calendar).first()});
        } catch (RasqlException mistake) {
            throw mistake.about(file.toString());
        }
    }

    @SuppressWarnings("unchecked") // A value is stored under itself.
    private <T> T shared(T value) {
        return (T) seen.computeIfAbsent(value, key -> key);
    }
}
