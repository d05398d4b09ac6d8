package io.tilefuse.ingest;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Overlap;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.ingest.copy.CellMover;
import io.tilefuse.ingest.copy.StepEffects.Effect;
import io.tilefuse.ingest.copy.StoredCells;
import io.tilefuse.ingest.cube.FileArrangement;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.ingest.join.ExistingArray;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.ListedFiles;
import io.tilefuse.ingest.join.SourceFile;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.ingest.join.ValueNotes;
import io.tilefuse.ingest.join.VariablePlacement.Step;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One import, up to the commit that its caller makes. */
public final class Importer implements AutoCloseable {
    /**
     * How many files brought new cells, other cells, and none; and what the user should know.
     *
     * @param array as it now is, unless this was a dry run
     * @param paths of all that it has been imported from, if they are known
     */
    public record Outcome(
            Optional<TiledArray> array,
            Optional<ImportedPaths> paths,
            int added,
            int replaced,
            int skipped,
            List<String> notes) {}

    private final ImportTarget target;
    private final Import request;
    private final Optional<ImportedPaths> earlier;
    private final FileAccess access;
    private final OpenFiles files = new OpenFiles();
    private final CellMover mover;
    private final Set<SourceFile> adding = new HashSet<>();
    private final Set<SourceFile> replacing = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    /** @param earlier those of the target's array, if it has one and they are known */
    public Importer(
            Import request,
            ImportTarget target,
            Optional<ImportedPaths> earlier,
            FileAccess access,
            WorkerThreads threads) {
        this.earlier = earlier;
        this.access = access;
        this.target = target;
        this.request = request;
        mover = new CellMover(threads, files);
    }

    /** Reads the headers, and joins the files with each other and with the target's array. */
    public JoinedFiles join(ListedFiles listed, TargetGrid grid) {
        return JoinedFiles.of(
                listed,
                grid,
                target.array().map(array -> ExistingArray.of(request.collection(), array)),
                mover.workers(),
                files);
    }

    /** Writes those of the {@linkplain #join joined} cells that the target lacks. */
    public Outcome copy(JoinedFiles joined) {
        Optional<? extends ArraySource> stored = target.array();
        CubePlan cube = joined.plan();
        notes.addAll(joined.listingNotes());
        List<Step> steps = cube.steps();
        Map<Step, Domain> known = new LinkedHashMap<>();
        stored.ifPresent(array ->
                steps.forEach(step -> cube.formerPlace(step.box()).ifPresent(place -> known.put(step, place))));
        // A step that replaces another is read twice: to compare it, and to store it.
        mover.begin(
                request.replace()
                        ? Stream.concat(steps.stream(), known.keySet().stream()).toList()
                        : steps);
        List<Step> wanted =
                stored.map(array -> notYetIn(array, joined, steps, known)).orElse(steps);
        wanted.forEach(step -> adding.add(step.file()));
        Optional<TiledArray> after = Optional.empty();
        if (request.dryRun()) {
            joined.coverage()
                    .overlap()
                    .filter(shared -> joined.arrangement().rule() == Overlap.ERROR)
                    .ifPresent(shared -> notes.add(joined.both(shared) + " both have cells" + cube.spell(shared.box())
                            + ", which must be equal."));
            if (stored.isEmpty()) {
                target.requireStorable(cube);
            }
        } else if (wanted.isEmpty()) {
            after = Optional.of(withBounds(stored.orElseThrow(), cube));
        } else {
            Optional<StoredCells> fate = known.isEmpty() ? Optional.empty() : Optional.of(fateOfStored(joined));
            Domain region = CellMover.hull(wanted);
            TiledArray result = target.write(
                    cube,
                    region,
                    FileIndex.of(CellMover.placed(wanted)),
                    sink -> mover.write(joined, wanted, fate, sink));
            ValueNotes.ofEmptyBands(result, region).ifPresent(notes::add);
            after = Optional.of(result);
        }
        if (stored.isEmpty()) {
            noteHoles(joined, steps);
        }
        notes.addAll(cube.notes());

        int used = (int) cube.placements().stream()
                .map(placement -> placement.source().file())
                .distinct()
                .count();
        return new Outcome(
                after,
                pathsSoFar(),
                adding.size() - replacing.size(),
                replacing.size(),
                used - adding.size(),
                List.copyOf(notes));
    }

    private Optional<ImportedPaths> pathsSoFar() {
        if (adding.isEmpty()) {
            return earlier;
        }
        ImportedPaths now = ImportedPaths.of(
                adding.stream().map(file -> pathOf(file.location())).toList());
        return target.array().isEmpty() ? Optional.of(now) : earlier.map(now::with);
    }

    private String pathOf(FileLocation file) {
        return access.asNamed(file.path());
    }

    /** The stored cells count as one more file, but give way to {@code --replace}. */
    private StoredCells fateOfStored(JoinedFiles joined) {
        FileArrangement files = joined.arrangement();
        // A regridded scene may have a window of the whole map, and still lack most of it.
        boolean wholeSteps = !files.partial()
                && !joined.plan().growsMap()
                && !joined.options().mosaic().namesGrid();
        if (files.rule() == Overlap.ERROR && wholeSteps) {
            return StoredCells.VANISH;
        }
        return StoredCells.yieldingTo(file -> {
            boolean before = earlier.filter(paths -> paths.follow(pathOf(file), files.rule()))
                    .isPresent();
            return request.replace() || files.rule() == Overlap.ERROR || before == (files.rule() == Overlap.FIRST);
        });
    }

    /**
     * Leaves out the steps that the array has already, and refuses those that it has otherwise.
     *
     * @param known the steps that the array has some of the place of, each with that place
     */
    private List<Step> notYetIn(ArraySource array, JoinedFiles joined, List<Step> steps, Map<Step, Domain> known) {
        CubePlan cube = joined.plan();
        Overlap rule = joined.arrangement().rule();
        Function<Step, Effect> effects = mover.compare(known, array, rule, fateOfStored(joined));
        Set<Step> needless = new HashSet<>();
        for (Step step : known.keySet()) {
            Effect effect = effects.apply(step);
            if (effect == Effect.NONE) {
                needless.add(step);
            } else if (effect == Effect.CHANGES) {
                if (!request.replace() && rule == Overlap.ERROR) {
                    throw ErrorCode.ALREADY_IMPORTED
                            .error(
                                    "%s differs from what %s holds%s",
                                    step.placement().source(), request.collection(), cube.spell(step.box()))
                            .advise(
                                    "Give --replace to overwrite it. For a mosaic, say which file wins, by name, with --overlap first or --overlap last."
                                            + (cube.joinedAxes().isEmpty()
                                                    ? " To make a series, import its files together into a new collection, with --pattern if they hold no time."
                                                    : ""));
                }
                replacing.add(step.file());
            }
        }
        return steps.stream().filter(step -> !needless.contains(step)).toList();
    }

    /** Files that bring no cells may still bring the cell bounds that an array lacks. */
    private TiledArray withBounds(ArraySource array, CubePlan cube) {
        Metadata old = array.metadata().orElseThrow();
        if (old.axes().equals(cube.metadata().axes())) {
            return array;
        }
        notes.add("The array has taken its cell bounds from the files.");
        return target.describe(cube.relocation(), old.withAxes(cube.metadata().axes()));
    }

    private void noteHoles(JoinedFiles joined, List<Step> steps) {
        CubePlan cube = joined.plan();
        long fields = steps.stream()
                .map(step -> step.placement().firstChannel())
                .distinct()
                .count();
        long places = cube.domain().select(cube.joinedAxes()).cells() * fields;
        long filled = joined.arrangement().overlapping() || joined.arrangement().partial()
                ? steps.stream()
                        .map(step -> List.of(
                                step.box().select(cube.joinedAxes()),
                                step.placement().firstChannel()))
                        .distinct()
                        .count()
                : steps.size();
        if (places > filled) {
            notes.add("Combinations that have no file are holes: " + (places - filled) + " of " + places + ".");
        }
        if (joined.arrangement().partial()) {
            notes.add("The files have parts of one map, and make a mosaic."
                    + (joined.coverage().hasGaps() ? " What none covers is holes." : ""));
        }
    }

    @Override
    public void close() {
        files.close();
    }
}
