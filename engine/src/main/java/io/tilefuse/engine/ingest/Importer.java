package io.tilefuse.engine.ingest;

import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.engine.describe.Descriptions;
import io.tilefuse.engine.ingest.move.Differences;
import io.tilefuse.engine.ingest.move.Differences.Effect;
import io.tilefuse.engine.ingest.move.Mover;
import io.tilefuse.engine.ingest.plan.Archives;
import io.tilefuse.engine.ingest.plan.Cube;
import io.tilefuse.engine.ingest.plan.FileList;
import io.tilefuse.engine.ingest.plan.NamePattern;
import io.tilefuse.engine.ingest.plan.Placement;
import io.tilefuse.engine.ingest.plan.Placement.Step;
import io.tilefuse.engine.ingest.plan.SourceFile;
import io.tilefuse.engine.ingest.plan.Survey;
import io.tilefuse.engine.ingest.plan.ValueNotes;
import io.tilefuse.engine.schedule.Ticket;
import io.tilefuse.engine.task.Resources;
import io.tilefuse.formats.DataFile;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.ArrayWriter;
import io.tilefuse.storage.Change;
import io.tilefuse.storage.Relocation;
import io.tilefuse.storage.StoredArray;
import io.tilefuse.storage.tiling.Tilings;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** One import, up to the commit that its caller makes. */
public final class Importer implements AutoCloseable {
    /** Progress through the headers is shown as a twentieth of the whole. */
    private static final int PARTS_FOR_ONE_OF_HEADERS = 20;

    private final Import request;
    private final Optional<NamePattern> pattern;
    private final List<SourceFile> files;
    private final Mover mover;
    private final Set<SourceFile> adding = new HashSet<>();
    private final Set<SourceFile> replacing = new HashSet<>();
    private final List<String> notes = new ArrayList<>();

    public Importer(Import request, Function<FileLocation, SourceFile.Opened> opener, Resources resources) {
        this.request = request;
        pattern = request.pattern().map(NamePattern::new);
        FileList found = FileList.of(request);
        DataFile.Reading reading = request.raw() ? DataFile.Reading.RAW : DataFile.Reading.UNPACKED;
        notes.addAll(found.notes());
        files = found.files().stream()
                .flatMap(path -> Archives.filesFor(path, pattern, notes::add).stream())
                .map(file -> new SourceFile(file.name(), file.location(), opener, reading))
                .toList();
        mover = new Mover(resources.workers(), resources.memory());
    }

    /** Adds the import to the change. A new collection gets its type from {@code typeFor}. */
    public ImportReport run(Change change, Function<Cube, SetType> typeFor) {
        Destination destination = Destination.of(request, change.base());
        Optional<StoredArray> stored = destination.array();
        Survey.Findings found = survey(stored);
        notes.addAll(found.notes());
        Cube cube = new Cube(request.collection(), stored, found.sources(), request.variables());
        notes.addAll(ValueNotes.ofPacking(cube));
        Layers layers = new Layers(cube);
        mover.begin(toRead(cube, stored.isPresent() && request.replace()));

        List<Step> wanted =
                stored.map(array -> notYetIn(array, cube, layers.first())).orElse(layers.first());
        wanted.forEach(step -> adding.add(step.file()));
        if (request.dryRun()) {
            layers.repeats().stream()
                    .limit(1)
                    .forEach(repeats -> notes.add(
                            clash(repeats.get(0), layers, cube, "both have cells") + ", which must be equal."));
            if (stored.isEmpty()) {
                Tilings.cut(
                        destination.layout().tiling(),
                        cube.domain(),
                        cube.cellType().bytes());
            }
        } else {
            StoredArray result = wanted.isEmpty()
                    ? withBounds(stored.orElseThrow(), cube, change)
                    : write(wanted, destination.open(change, cube, Mover.hull(wanted), () -> typeFor.apply(cube)));
            layers.repeats().forEach(repeats -> requireEqual(repeats, result, layers, cube));
            if (!wanted.isEmpty()) {
                ValueNotes.ofEmptyBands(result, Mover.hull(wanted)).ifPresent(notes::add);
            }
        }
        if (stored.isEmpty()) {
            noteHoles(cube, wanted);
        }
        notes.addAll(cube.notes());

        return new ImportReport(
                request.collection(),
                request.dryRun(),
                adding.size() - replacing.size(),
                replacing.size(),
                found.filesUsed() - adding.size(),
                List.copyOf(notes),
                cube.domain().toString(),
                cube.cellType().toString(),
                Descriptions.axes(cube.domain(), cube.metadata()));
    }

    private Survey.Findings survey(Optional<StoredArray> stored) {
        Ticket ticket = mover.workers().ticket();
        ticket.meter().startPart(0, PARTS_FOR_ONE_OF_HEADERS);
        ticket.reserve(0, files.size());
        Survey survey = new Survey(files, pattern, request.variables(), stored.flatMap(StoredArray::metadata));
        Survey.Findings found = survey.run(mover.workers());
        ticket.meter().startPart(0, 1);
        return found;
    }

    /** A step that replaces another is read twice: to compare it, and to store it. */
    private static List<Step> toRead(Cube cube, boolean replacing) {
        List<Step> steps = cube.placements().stream().flatMap(Placement::steps).toList();
        Relocation relocation = cube.relocation();
        return Stream.concat(
                        steps.stream(),
                        steps.stream()
                                .filter(step -> replacing
                                        && relocation.sourceOf(step.box()).isPresent()))
                .toList();
    }

    /** Leaves out the steps that the array has already, and refuses those that it has otherwise. */
    private List<Step> notYetIn(StoredArray array, Cube cube, List<Step> steps) {
        Relocation relocation = cube.relocation();
        Function<Step, Optional<Domain>> oldPlace = step -> relocation.sourceOf(step.box());
        List<Step> known =
                steps.stream().filter(step -> oldPlace.apply(step).isPresent()).toList();
        Differences differences =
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
    private StoredArray withBounds(StoredArray array, Cube cube, Change change) {
        Metadata old = array.metadata().orElseThrow();
        if (old.axes().equals(cube.metadata().axes())) {
            return array;
        }
        notes.add("The array has taken its cell bounds from the files.");
        return change.relocate(
                array, cube.relocation(), old.withAxes(cube.metadata().axes()));
    }

    private StoredArray write(List<Step> steps, ArrayWriter writer) {
        mover.write(steps, writer);
        return writer.finish();
    }

    /** Files may overlap, as long as they agree. Nothing could say which of two different ones is right. */
    private void requireEqual(List<Step> repeats, StoredArray array, Layers layers, Cube cube) {
        Differences differences = mover.compare(repeats, Step::box, array, cube.joinedAxes());
        for (Step step : repeats) {
            if (differences.of(step.placement(), step.box()) != Effect.NONE) {
                throw ErrorCode.BAD_IMPORT
                        .error("%s", clash(step, layers, cube, "have different cells"))
                        .advise("Leave one of them out, or tell them apart with --pattern.");
            }
        }
    }

    private static String clash(Step repeat, Layers layers, Cube cube, String how) {
        return layers.original(repeat).file() + " and " + repeat.file() + " " + how + cube.spell(repeat.box());
    }

    private void noteHoles(Cube cube, List<Step> steps) {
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
        files.forEach(SourceFile::close);
    }
}
