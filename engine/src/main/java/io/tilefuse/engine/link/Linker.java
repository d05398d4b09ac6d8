package io.tilefuse.engine.link;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.RasqlException;
import io.tilefuse.engine.mosaic.JoinSettings;
import io.tilefuse.formats.files.ZipMember;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.formats.listing.FileList.Member;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.ingest.FileCubes;
import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.ExistingArray;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.ListedFiles;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.StopSignal;
import io.tilefuse.storage.catalog.LinkSummary;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.link.LinkedFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Works out what a linked array holds once some files have been linked to it. It writes nothing. */
public final class Linker {
    /** The array as it is to be, and how the named files bear on it. */
    public record Linking(
            FileCube array,
            LinkSummary summary,
            List<LinkedFile> files,
            int added,
            int replaced,
            int skipped,
            List<String> notes) {}

    private final String collection;
    private final FileAccess access;
    private final WorkerThreads threads;
    private final OpenFiles open;
    private final CubeOptions options;
    private final TargetGrid grid;
    private final boolean keepsMosaic;
    private final Optional<LinkVersion> earlier;

    /** One of the links of each earlier file, by its key. */
    private final Map<String, FileLink> linked = new TreeMap<>();

    private final List<String> notes = new ArrayList<>();

    /** @param kept the linked array that the collection has, unless that is to be replaced */
    public Linker(
            Import request,
            Optional<StoredArray> kept,
            JoinSettings settings,
            FileAccess access,
            WorkerThreads threads,
            OpenFiles open) {
        this.collection = request.collection();
        this.access = access;
        this.threads = threads;
        this.open = open;
        options = kept.isPresent() ? asBefore(request, settings) : settings.options();
        grid = settings.grid();
        keepsMosaic = settings.keepsMosaic(request.cube().mosaic());
        earlier = kept.map(Linker::versionOf);
        earlier.ifPresent(old -> old.links().forEach(link -> linked.put(link.key(), link)));
    }

    private static CubeOptions asBefore(Import request, JoinSettings old) {
        if ((request.pattern().isPresent() && !request.pattern().equals(old.earlierPattern()))
                || (!request.variables().isEmpty() && !request.variables().equals(old.earlierVariables()))
                || (request.raw() && !old.wasRaw())) {
            throw ErrorCode.BAD_IMPORT
                    .error("%s was linked with another --pattern, --variable or --raw", request.collection())
                    .advise("Leave those out to keep them as they were, or name all its files and give --replace.");
        }
        return old.options().withPattern(old.earlierPattern()).withVariables(old.earlierVariables());
    }

    private static LinkVersion versionOf(StoredArray array) {
        List<FileLink> links = new ArrayList<>();
        array.linkedFiles().orElseThrow().walk(page -> {}, file -> links.add(FileLink.read(file)));
        return new LinkVersion(LinkedCube.outlineOf(array), links, List.of());
    }

    public Linking link() {
        FileList list = ListedFiles.list(options, access);
        list.files().forEach(FileLink::addressOf);
        Map<String, Member> named = new LinkedHashMap<>();
        list.unpacked(options.variables()).forEach(member -> named.put(FileLink.keyOf(member), member));
        notes.addAll(list.notes());
        boolean someGone = forgetGone(list, named.keySet());

        // Only additions are merged. The array may owe its cell type or its attributes to a file that has changed.
        List<Member> fresh =
                named.values().stream().filter(member -> !isUnchanged(member)).toList();
        boolean someChanged = fresh.stream().anyMatch(member -> linked.containsKey(FileLink.keyOf(member)));
        LinkVersion next = earlier.filter(old -> !someGone && !someChanged && keepsMosaic)
                .flatMap(old -> fresh.isEmpty() ? Optional.of(old) : merged(old, fresh))
                .orElseGet(() -> joinedAnew(named));

        Set<String> used = next.keys();
        used.retainAll(named.keySet());
        int added = (int) used.stream().filter(key -> !linked.containsKey(key)).count();
        int skipped = (int) named.values().stream().filter(this::isLinkedAsItIs).count();
        notes.addAll(next.notes());
        return new Linking(
                new FileCube(next.outline(), FileIndex.of(List.of()), open),
                next.summary(),
                next.links().stream().map(FileLink::stored).toList(),
                added,
                Math.max(0, used.size() - added - skipped),
                skipped,
                List.copyOf(notes));
    }

    /** A file whose stamp proves nothing may have grown, as a remote Zarr store does. */
    private boolean isUnchanged(Member member) {
        return isLinkedAsItIs(member) && member.location().stamp().conclusive();
    }

    private boolean isLinkedAsItIs(Member member) {
        StopSignal.check();
        FileLink link = linked.get(FileLink.keyOf(member));
        return link != null
                && link.asset().equals(member.asset())
                && link.stamp().equals(member.location().stamp().text());
    }

    /** Drops the local files that have been deleted, and those that a named archive has lost. */
    private boolean forgetGone(FileList list, Set<String> named) {
        Set<String> archives = list.files().stream().map(FileLink::addressOf).collect(Collectors.toSet());
        List<String> gone = linked.values().stream()
                .filter(link -> !named.contains(link.key()))
                .map(FileLink::address)
                .distinct()
                .filter(address -> {
                    StopSignal.check();
                    String file = ZipMember.archiveOf(address).orElse(address);
                    return archives.contains(file) || (!file.contains("://") && Files.notExists(Path.of(file)));
                })
                .toList();
        gone.stream()
                .map(address -> ZipMember.archiveOf(address).orElse(address))
                .filter(file -> !archives.contains(file))
                .map(file -> Path.of(file).resolveSibling(""))
                .distinct()
                .forEach(this::requireInUse);
        Set<String> dropped = Set.copyOf(gone);
        linked.values().removeIf(link -> dropped.contains(link.address()));
        if (!gone.isEmpty()) {
            notes.add("Linked files that no longer exist were dropped: %d, such as %s."
                    .formatted(gone.size(), gone.get(0)));
        }
        return !gone.isEmpty();
    }

    /** A disk that is not mounted leaves a folder that is missing or empty, and its files have not been deleted. */
    private void requireInUse(Path folder) {
        String[] entries = folder.toFile().list();
        if (entries == null || entries.length == 0) {
            throw ErrorCode.BAD_IMPORT
                    .error("%s is linked to files in %s, which is missing or empty", collection, folder)
                    .advise("If its disk is not mounted, mount it. If the files are gone for good, name all that remain"
                            + " and give --replace.");
        }
    }

    private Optional<LinkVersion> merged(LinkVersion old, List<Member> fresh) {
        // The new files may all lack the variable, which is an error unless one that has it comes with them.
        Map<String, Member> members = new LinkedHashMap<>();
        Member known = old.links().get(0).member(new FileResolver(access));
        if (!isUnchanged(known)) {
            return Optional.empty();
        }
        members.put(FileLink.keyOf(known), known);
        fresh.forEach(member -> members.put(FileLink.keyOf(member), member));

        CubeOutline outline = old.outline();
        JoinedFiles joined;
        try {
            joined = join(
                    members.values(),
                    Optional.of(
                            new ExistingArray(collection, outline.cellType(), outline.domain(), outline.metadata())));
        } catch (RasqlException misfit) {
            // All the files may still join, with wider cells or on a new grid. If not, that error is the one to show.
            StopSignal.check();
            return Optional.empty();
        }
        return new LinkMerge(joined.plan()).of(old, LinkVersion.of(joined.cube(open), joined, open));
    }

    private LinkVersion joinedAnew(Map<String, Member> named) {
        FileResolver resolver = new FileResolver(access);
        List<Member> members = new ArrayList<>(named.values());
        linked.values().stream()
                .filter(link -> !named.containsKey(link.key()))
                .forEach(link -> members.add(link.member(resolver)));
        if (members.size() > named.size()) {
            members.sort(Comparator.comparing(member -> member.location().path()));
        }
        JoinedFiles joined = join(members, Optional.empty());
        FileCube cube = joined.cube(open);
        FileCubes.requireAgreement(cube, threads);
        return LinkVersion.of(cube, joined, open);
    }

    private JoinedFiles join(Collection<Member> members, Optional<ExistingArray> existing) {
        return JoinedFiles.of(new ListedFiles(options, List.copyOf(members), List.of()), grid, existing, threads, open);
    }
}
