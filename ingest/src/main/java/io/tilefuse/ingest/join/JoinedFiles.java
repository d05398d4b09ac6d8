package io.tilefuse.ingest.join;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.FileAccess;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.model.space.Domain;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Files whose headers have been read and joined.
 *
 * @param listingNotes what the user should know of the files, of those that were left out too
 */
public record JoinedFiles(CubeOptions options, CubePlan plan, StepLayers layers, List<String> listingNotes) {
    /** Lists the files and joins them. */
    public static JoinedFiles of(
            CubeOptions options,
            FileAccess access,
            Optional<ExistingArray> existing,
            WorkerThreads threads,
            OpenFiles open) {
        FileList list = list(options, access);
        return of(options, list.unpacked(), list.notes(), existing, threads, open);
    }

    public static FileList list(CubeOptions options, FileAccess access) {
        return new FileResolver(access)
                .list(options.paths(), options.pattern().map(text -> new NamePattern(text)::matches));
    }

    /** Joins some of the files that the options stand for, with each other and with an array if there is one. */
    public static JoinedFiles of(
            CubeOptions options,
            List<FileList.Member> members,
            List<String> notes,
            Optional<ExistingArray> existing,
            WorkerThreads threads,
            OpenFiles open) {
        List<SourceFile> files = members.stream()
                .map(member -> new SourceFile(member, options.raw(), open))
                .toList();
        threads.reserve(0, files.size());
        HeaderSurvey.Findings found = new HeaderSurvey(
                        files,
                        options.pattern().map(NamePattern::new),
                        options.variables(),
                        existing.map(ExistingArray::metadata))
                .run(threads);
        PeriodAlignment alignment = new PeriodAlignment(existing, found.sources());
        CubePlan plan = new CubePlan(existing, alignment.sources(), options.variables());
        return new JoinedFiles(
                options,
                plan,
                new StepLayers(plan),
                Stream.of(notes, found.notes(), alignment.note().stream().toList(), ValueNotes.ofPacking(plan))
                        .flatMap(List::stream)
                        .toList());
    }

    /** The files as an array. Where they overlap, it has the cells of the first. */
    public FileCube cube(OpenFiles open) {
        List<PlacedFile> placed = VariablePlacement.placed(layers.first(), VariablePlacement.Step::box);
        List<SourceVariable> sources =
                plan.placements().stream().map(VariablePlacement::source).toList();
        long values = layers.first().stream()
                .mapToLong(step -> step.placement().channels())
                .sum();
        long slices = plan.domain().select(plan.joinedAxes()).cells()
                * plan.cellType().channels().size();
        return new FileCube(
                new CubeOutline(
                        digest(Stream.of(options.toString())),
                        digest(Stream.concat(
                                Stream.of(options.toString()),
                                sources.stream()
                                        .map(source -> source.file().location())
                                        .flatMap(file -> Stream.of(
                                                file.address().orElseGet(file::sortKey),
                                                file.stamp().cacheKey())))),
                        plan.cellType(),
                        plan.domain(),
                        plan.metadata(),
                        values < slices || sources.stream().anyMatch(SourceVariable::hasHoles),
                        placed.stream()
                                .mapToInt(file -> file.file().readsAtOnce())
                                .max()
                                .orElse(1),
                        groupsOf(placed)),
                FileIndex.of(placed),
                open);
    }

    private List<ChannelGroup> groupsOf(List<PlacedFile> placed) {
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
