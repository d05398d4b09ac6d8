package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.contract.Dataset;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Metadata;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads the name and the header of every file. */
final class HeaderSurvey {
    private final List<SourceFile> files;
    private final VariableChoice variables;
    private final List<Axis> storedAxes;
    private final NameParts names;
    private final SeriesMeshes meshes;

    /** Thousands of files repeat the same long lists of coordinates, which are kept once. */
    private final Map<Object, Object> seen = new ConcurrentHashMap<>();

    /** What was left out, each with the first file of which it is true. */
    private final ConcurrentMap<String, Integer> omissions = new ConcurrentSkipListMap<>();

    private final AtomicInteger firstUsed = new AtomicInteger(Integer.MAX_VALUE);

    /**
     * What the files hold.
     *
     * @param sources in the order of the files
     * @param notes what the user should know of them
     */
    record Findings(List<SourceVariable> sources, List<String> notes) {}

    HeaderSurvey(
            List<SourceFile> files,
            Optional<NamePattern> pattern,
            List<String> wanted,
            Optional<ExistingArray> existing,
            boolean regrids) {
        Optional<Metadata> stored = existing.map(ExistingArray::metadata);
        this.files = files;
        // Among STAC items the user has chosen assets, and the listing has seen to that.
        boolean ofItems = files.get(0).asset().isPresent();
        variables = new VariableChoice(
                ofItems ? List.of() : wanted,
                stored.stream()
                        .filter(array -> !ofItems)
                        .flatMap(array -> array.bands().stream())
                        .map(Band::name)
                        .toList());
        storedAxes = stored.map(Metadata::axes).orElse(List.of());
        meshes = new SeriesMeshes(files.size(), storedAxes, regrids);
        names = new NameParts(
                files,
                pattern,
                storedAxes,
                wanted.size() != 1
                        || existing.filter(array -> array.hasFieldsOf(NameParts.asField(wanted.get(0))))
                                .isPresent());
    }

    Findings run(WorkerThreads workers) {
        List<SourceVariable> sources = variables.choices(names.giveMoreThanDates()).stream()
                .map(choice -> survey(workers, choice))
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow();
        variables.requireAllAmong(sources);
        Set<SourceFile> used = sources.stream().map(SourceVariable::file).collect(Collectors.toSet());
        List<String> notes = new ArrayList<>();
        files.stream()
                .filter(file -> !used.contains(file))
                .findFirst()
                .ifPresent(first -> notes.add("Files without %s were left out: %d, such as %s."
                        .formatted(String.join(" or ", variables.sought()), files.size() - used.size(), first)));
        if (!names.giveMoreThanDates()) {
            variables.renaming().ifPresent(notes::add);
        }
        omissions.forEach((omission, file) -> notes.add(files.get(file) + ": " + omission));
        return new Findings(sources, notes);
    }

    private List<SourceVariable> survey(WorkerThreads workers, Function<SourceFile, List<String>> choice) {
        List<List<SourceVariable>> found = new ArrayList<>(Collections.nCopies(files.size(), List.of()));
        IntConsumer read = n -> {
            found.set(
                    n,
                    choice.apply(files.get(n)).stream()
                            .map(variable -> source(n, variable))
                            .toList());
            workers.advance(1);
        };
        int readsAtOnce = files.stream()
                .mapToInt(file -> file.location().readsAtOnce())
                .max()
                .orElse(1);
        if (readsAtOnce > workers.count()) {
            SideBySide.map(IntStream.range(0, files.size()).boxed().toList(), readsAtOnce, n -> {
                read.accept(n);
                return n;
            });
        } else {
            workers.forEach(files.size(), read);
        }
        return found.stream().flatMap(List::stream).toList();
    }

    private SourceVariable source(int n, String variable) {
        SourceFile file = files.get(n);
        SourceFile.Described described = file.describe(variable);
        Dataset dataset = described.dataset();
        file.ask(header -> header.omissions(variable)).forEach(omission -> omissions.merge(omission, n, Math::min));
        TiledArray cells = dataset.cells();
        Metadata said = meshes.admit(dataset.metadata(), omission -> omissions.merge(omission, n, Math::min));
        said.crs().flatMap(ReferenceSystems::caveat).ifPresent(caveat -> omissions.merge(caveat, n, Math::min));
        if (cells.domain().dimension() == 0) {
            throw ErrorCode.BAD_IMPORT.error("%s: %s is a single value and not an array", file, variable);
        }
        // An array takes the attributes of the first file. A band is named for its variable, to find that again.
        Metadata kept = new Metadata(
                IntStream.range(0, said.axes().size())
                        .mapToObj(axis -> shared(names.dated(
                                file, said.axes().get(axis), cells.domain().extent(axis))))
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
        String field = Stream.of(names.band(file), variables.fieldOf(variable))
                .filter(part -> !part.isEmpty())
                .distinct()
                .collect(Collectors.joining("_"));
        return new SourceVariable(
                file,
                described.reading(),
                field,
                outerAxes(n, variable, kept),
                cells.cellType(),
                cells.domain(),
                cells.grid(),
                kept,
                dataset.unpacked(),
                cells.hasHoles());
    }

    private List<Axis> outerAxes(int n, String variable, Metadata own) {
        SourceFile file = files.get(n);
        OptionalInt ownTime = SharedGrid.timeAxis(own.axes());
        // A lone file with one instant keeps its shape, unless it joins a series.
        boolean inSeries = files.size() > 1
                || SharedGrid.timeAxis(storedAxes).isPresent()
                || names.giveDates()
                || file.asset().isPresent();
        Optional<Axis> scalar = ownTime.isEmpty()
                ? names.itemTime(file).or(() -> file.ask(header -> header.scalarTime(variable)))
                : Optional.empty();
        Optional<Axis> instant = inSeries ? scalar : Optional.empty();
        if (!inSeries && scalar.isPresent()) {
            omissions.put(
                    "Its one time made no axis. To begin a series, import two files together, or give a --pattern with {time}.",
                    n);
        }
        return Stream.concat(
                        names.axes(file, own.axes(), ownTime.isPresent() || instant.isPresent()).stream(),
                        instant.stream())
                .toList();
    }

    @SuppressWarnings("unchecked") // A value is stored under itself.
    private <T> T shared(T value) {
        return (T) seen.computeIfAbsent(value, key -> key);
    }
}
