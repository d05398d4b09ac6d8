package io.tilefuse.engine.link;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.FileIndex;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.cube.PlacedFile;
import io.tilefuse.model.SideBySide;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.catalog.LinkSummary;
import io.tilefuse.storage.contract.StoredArray;
import io.tilefuse.storage.link.LinkIndex;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * A linked array as one statement reads it. Every search checks the files that it finds against the reader's rights and
 * against their stamps. The cache of results searches too before it answers, so it can bypass neither check.
 */
public final class LinkedCube implements FileIndex {
    private final String collection;
    private final LinkIndex index;
    private final FileResolver resolver;
    private final OpenFiles files;

    /** A location is one version of its file, so keeping it gives the whole statement the same. */
    private final Map<String, FileLocation> found = new ConcurrentHashMap<>();

    /** The variables that are known to be as they were linked, since that can take reading a header. */
    private final Set<List<String>> unchanged = ConcurrentHashMap.newKeySet();

    private LinkedCube(String collection, LinkIndex index, FileAccess access, OpenFiles files) {
        this.collection = collection;
        this.index = index;
        this.resolver = new FileResolver(access);
        this.files = files;
    }

    /** The cells of a linked array. This touches no file. */
    public static FileCube of(String collection, StoredArray array, FileAccess access, OpenFiles files) {
        LinkIndex index = array.linkedFiles().orElseThrow();
        return new FileCube(outlineOf(array), new LinkedCube(collection, index, access, files), files);
    }

    static CubeOutline outlineOf(StoredArray array) {
        LinkSummary summary = array.linkedFiles().orElseThrow().summary();
        return new CubeOutline(
                array.identity(),
                array.version(),
                array.cellType(),
                array.domain(),
                array.metadata().orElseThrow(),
                summary.hasHoles(),
                summary.readsAtOnce(),
                LinkFormat.arrangementOf(summary.arrangement()),
                summary.spans().stream()
                        .map(span -> new ChannelGroup(span.first(), span.count(), span.chunk()))
                        .toList());
    }

    @Override
    public List<PlacedFile> search(Domain region) {
        List<FileLink> links = index.search(region).stream()
                .map(FileLink::read)
                .filter(link -> !link.layout().runsIn(region).isEmpty())
                .toList();
        return SideBySide.map(links, index.summary().readsAtOnce(), this::verified);
    }

    private PlacedFile verified(FileLink link) {
        StopSignal.check();
        FileLocation file = found.computeIfAbsent(link.address(), resolver::find);
        PlacedFile placed = new PlacedFile(file, advising(file::stamp), link.layout());
        List<String> variable = List.of(link.address(), link.layout().reading().variable());
        if (!unchanged.contains(variable) && !advising(() -> LinkStamp.matches(link.stamp(), placed, files))) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("%s has changed since it was linked", file)
                    .advise(remedy());
        }
        unchanged.add(variable);
        return placed;
    }

    private <T> T advising(Supplier<T> look) {
        try {
            return look.get();
        } catch (RasqlException unreadable) {
            throw unreadable.number() == ErrorCode.CONVERSION_FAILED.number()
                    ? unreadable.advise(remedy())
                    : unreadable;
        }
    }

    private String remedy() {
        return "Bring the collection up to date with rasql import --link " + collection + " and its files.";
    }
}
