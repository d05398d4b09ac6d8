package io.tilefuse.ingest;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.ingest.copy.CellMover;
import io.tilefuse.ingest.copy.SliceDifferences;
import io.tilefuse.ingest.copy.SliceDifferences.Effect;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.ingest.join.ExistingArray;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.SourceFile;
import io.tilefuse.ingest.join.StepLayers;
import io.tilefuse.ingest.join.ValueNotes;
import io.tilefuse.ingest.join.VariablePlacement;
import io.tilefuse.ingest.join.VariablePlacement.Step;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One import, up to the commit that its caller makes. */
public final class Importer implements AutoCloseable {
    /** How many files brought new cells, other cells, and none; and what the user should know. */
    public record Outcome(int added, int replaced, int skipped, List<String> notes) {}

    private final ImportTarget target;
    private final Import request;
    private final OpenFiles files = new OpenFiles();
    private final CellMover mover;
    private final Set<SourceFile> adding = new HashSet<>();
    private final Set<SourceFile> replacing = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    public Importer(Import request, ImportTarget target, WorkerThreads threads) {
        this.target = target;
        this.request = request;
        mover = new CellMover(threads, files);
    }

    /** Reads the headers, and joins the files with each other and with the target's array. */
    public JoinedFiles join(FileAccess access) {
        return JoinedFiles.of(
                request.cube(),
                access,
                target.array().map(array -> ExistingArray.of(request.collection(), array)),
                mover.workers(),
                files);
    }

    /** Writes those of the {@linkplain #join joined} cells that the target lacks. */
    public Outcome copy(JoinedFiles joined) {
        Optional<? extends ArraySource> stored = target.array();
        CubePlan cube = joined.plan();
        StepLayers layers = joined.layers();
        notes.addAll(joined.listingNotes());
        mover.begin(toRead(cube, stored.isPresent() && request.replace()));

        List<Step> wanted =
                stored.map(array -> notYetIn(array, cube, layers.first())).orElse(layers.first());
        wanted.forEach(step -> adding.add(step.file()));
        if (request.dryRun()) {
            layers.repeats().stream()
                    .limit(1)
                    .forEach(repeats ->
                            notes.add(layers.clash(repeats.get(0), "both have cells") + ", which must be equal."));
            if (stored.isEmpty()) {
                target.requireStorable(cube);
            }
        } else {
            TiledArray result = wanted.isEmpty()
                    ? withBounds(stored.orElseThrow(), cube)
                    : target.write(cube, CellMover.hull(wanted), sink -> mover.write(wanted, sink));
            mover.requireEqualRepeats(joined, result);
            if (!wanted.isEmpty()) {
                ValueNotes.ofEmptyBands(result, CellMover.hull(wanted)).ifPresent(notes::add);
            }
        }
        if (stored.isEmpty()) {
            noteHoles(cube, wanted);
        }
        notes.addAll(cube.notes());

        int used = (int) cube.placements().stream()
                .map(placement -> placement.source().file())
                .distinct()
                .count();
        return new Outcome(
                adding.size() - replacing.size(), replacing.size(), used - adding.size(), List.copyOf(notes));
    }

    /** A step that replaces another is read twice: to compare it, and to store it. */
    private static List<Step> toRead(CubePlan cube, boolean replacing) {
        List<Step> steps =
                cube.placements().stream().flatMap(VariablePlacement::steps).toList();
        Relocation relocation = cube.relocation();
        return Stream.concat(
                        steps.stream(),
                        steps.stream()
                                .filter(step -> replacing
                                        && relocation.sourceOf(step.box()).isPresent()))
                .toList();
    }

    /** Leaves out the steps that the array has already, and refuses those that it has otherwise. */
    private List<Step> notYetIn(TiledArray array, CubePlan cube, List<Step> steps) {
        Relocation relocation = cube.relocation();
        Function<Step, Optional<Domain>> oldPlace = step -> relocation.sourceOf(step.box());
        List<Step> known =
                steps.stream().filter(step -> oldPlace.apply(step).isPresent()).toList();
        SliceDifferences differences =
                mover.compare(known, oldPlace.andThen(Optional::orElseThrow), array, cube.joinedAxes());
        Set<Step> needless = new HashSet<>();
        for (Step step : known) {
            Effect effect =
                    differences.of(step.placement(), oldPlace.apply(step).orElseThrow());
            if (effect == Effect.NONE) {
                needless.add(step);
            } else if (effect == Effect.CHANGES) {
                if (!request.replace()) {
                    throw ErrorCode.ALREADY_IMPORTED
                            .error(
                                    "%s differs from what %s holds%s",
                                    step.placement().source(), request.collection(), cube.spell(step.box()))
                            .advise("Give --replace to overwrite it."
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

    private void noteHoles(CubePlan cube, List<Step> steps) {
        long fields = steps.stream()
                .map(step -> step.placement().firstChannel())
                .distinct()
                .count();
        long places = cube.domain().select(cube.joinedAxes()).cells() * fields;
        if (places > steps.size()) {
            notes.add("Combinations that have no file are holes: " + (places - steps.size()) + " of " + places + ".");
        }
    }

    @Override
    public void close() {
        files.close();
    }
}
