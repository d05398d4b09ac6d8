package io.tilefuse.ingest.join;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.Overlap;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.ingest.cube.FileArrangement;
import io.tilefuse.ingest.cube.FileCoverage;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.space.Domain;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Files whose headers have been read and joined.
 *
 * @param placed one for each of the plan's placements
 * @param listingNotes what the user should know of the files, of those that were left out too
 */
public record JoinedFiles(
        CubeOptions options, CubePlan plan, List<PlacedFile> placed, FileCoverage coverage, List<String> listingNotes) {

    /** Joins files with each other and with an array if there is one. */
    public static JoinedFiles of(
            ListedFiles listed,
            TargetGrid grid,
            Optional<ExistingArray> existing,
            WorkerThreads threads,
            OpenFiles open) {
        CubeOptions options = listed.options();
        List<SourceFile> files = listed.members().stream()
                .map(member -> new SourceFile(member, options.raw(), open))
                .toList();
        threads.reserve(0, files.size());
        HeaderSurvey.Findings found = new HeaderSurvey(
                        files,
                        options.pattern().map(NamePattern::new),
                        options.variables(),
                        existing,
                        !grid.equals(TargetGrid.NONE))
                .run(threads);
        PeriodAlignment alignment = new PeriodAlignment(existing, found.sources());
        TargetGrid.Regridded regridded = grid.regrid(alignment.sources(), threads);
        CubePlan plan = new CubePlan(existing, regridded, options.variables());
        List<PlacedFile> placed = List.copyOf(VariablePlacement.placed(plan.steps(), VariablePlacement.Step::box)
                .values());
        JoinedFiles joined = new JoinedFiles(
                options,
                plan,
                placed,
                new FileCoverage(
                        placed.stream().map(PlacedFile::layout).toList(),
                        plan.domain(),
                        plan.joinedAxes(),
                        groupsOf(placed, plan)),
                Stream.of(
                                listed.notes(),
                                found.notes(),
                                alignment.note().stream().toList(),
                                besideTheGrid(alignment.sources(), regridded),
                                ValueNotes.ofPacking(plan))
                        .flatMap(List::stream)
                        .toList());
        joined.requirePlaces();
        return joined;
    }

    private static List<String> besideTheGrid(List<SourceVariable> sources, TargetGrid.Regridded regridded) {
        Set<SourceFile> beside =
                sources.stream().map(SourceVariable::file).collect(Collectors.toCollection(LinkedHashSet::new));
        regridded.sources().forEach(source -> beside.remove(source.file()));
        return beside.stream()
                .limit(1)
                .map(first ->
                        "Files that lie beside the grid were left out: %d, such as %s.".formatted(beside.size(), first))
                .toList();
    }

    /** Files that have neither a time nor a place do not overlap. Their names must say what they are. */
    private void requirePlaces() {
        boolean onMap = plan.metadata().axes().stream()
                .anyMatch(
                        axis -> axis.role() != Axis.Role.OTHER && axis.numbers().isPresent());
        if (plan.joinedAxes().isEmpty() && !onMap && options.mosaic().rule() == Overlap.ERROR) {
            coverage.overlap().ifPresent(shared -> {
                throw ErrorCode.BAD_IMPORT
                        .error("%s have no time to be joined along", both(shared))
                        .advise(
                                "Say what their names mean, as in --pattern 'ndvi_{time:yyyyMMdd}.tif' or 'scene_{band}.tif'.");
            });
        }
    }

    /** Names two files that overlap. */
    public String both(FileCoverage.SharedBox shared) {
        return placed.get(shared.first()).file() + " and "
                + placed.get(shared.second()).file();
    }

    public FileArrangement arrangement() {
        return coverage.arrangement(options.mosaic().rule());
    }

    /** The files as an array. */
    public FileCube cube(OpenFiles open) {
        List<SourceVariable> sources =
                plan.placements().stream().map(VariablePlacement::source).toList();
        return new FileCube(
                new CubeOutline(
                        digest(Stream.of(options.toString())),
                        digest(Stream.concat(
                                Stream.of(options.toString(), plan.domain().toString()),
                                plan.placements().stream().flatMap(JoinedFiles::versionOf))),
                        plan.cellType(),
                        plan.domain(),
                        plan.metadata(),
                        coverage.hasGaps() || sources.stream().anyMatch(SourceVariable::hasHoles),
                        placed.stream()
                                .mapToInt(file -> file.file().readsAtOnce())
                                .max()
                                .orElse(1),
                        arrangement(),
                        groupsOf(placed, plan)),
                FileIndex.of(placed),
                open);
    }

    /** A STAC item or the model of a grid may change while the file does not. */
    private static Stream<String> versionOf(VariablePlacement placement) {
        SourceVariable source = placement.source();
        FileLocation file = source.file().location();
        return Stream.of(
                file.address().orElseGet(file::sortKey),
                file.stamp().cacheKey(),
                source.reading().toString(),
                source.file().asset().toString(),
                placement.box().toString());
    }

    private static List<ChannelGroup> groupsOf(List<PlacedFile> placed, CubePlan plan) {
        NavigableMap<Integer, Domain> chunks = new TreeMap<>();
        for (PlacedFile file : placed) {
            chunks.computeIfAbsent(file.layout().firstChannel(), first -> firstChunk(file));
        }
        chunks.putIfAbsent(0, firstChunk(placed.get(0)));
        for (PlacedFile file : placed) {
            chunks.computeIfAbsent(file.layout().firstChannel() + file.layout().channels(), end -> firstChunk(file));
        }
        int channels = plan.cellType().channels().size();
        return chunks.headMap(channels).entrySet().stream()
                .map(start -> new ChannelGroup(
                        start.getKey(),
                        Objects.requireNonNullElse(chunks.higherKey(start.getKey()), channels) - start.getKey(),
                        start.getValue()))
                .toList();
    }

    private static Domain firstChunk(PlacedFile file) {
        return file.layout().toCube(file.layout().chunk(), file.layout().runs().get(0));
    }

    /** A URL may hold credentials, which a hash does not give away. */
    private static String digest(Stream<String> texts) {
        try {
            MessageDigest hash = MessageDigest.getInstance("SHA-256");
            texts.forEach(text -> hash.update((text + '\0').getBytes(StandardCharsets.UTF_8)));
            return HexFormat.of().formatHex(hash.digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
