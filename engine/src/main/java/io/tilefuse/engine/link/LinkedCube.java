package io.tilefuse.engine.link;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.FileStamp;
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
import java.util.concurrent.ConcurrentHashMap;

/**
 * A linked array as one statement reads it. Every search checks the files that it finds against the reader's rights and
 * against their stamps. The cache of results searches too before it answers, so it can bypass neither check.
 */
public final class LinkedCube implements FileIndex {
    private final String collection;
    private final LinkIndex index;
    private final FileResolver resolver;

    /** A location is one version of its file, so keeping it gives the whole statement the same. */
    private final Map<String, FileLocation> found = new ConcurrentHashMap<>();

    private LinkedCube(String collection, LinkIndex index, FileAccess access) {
        this.collection = collection;
        this.index = index;
        this.resolver = new FileResolver(access);
    }

    /** The cells of a linked array. This touches no file. */
    public static FileCube of(String collection, StoredArray array, FileAccess access, OpenFiles files) {
        LinkIndex index = array.linkedFiles().orElseThrow();
        return new FileCube(outlineOf(array), new LinkedCube(collection, index, access), files);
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
        FileStamp stamp = stampOf(file);
        if (!stamp.text().equals(link.stamp())) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("%s has changed since it was linked", file)
                    .advise(remedy());
        }
        return new PlacedFile(file, stamp, link.layout());
    }

    private FileStamp stampOf(FileLocation file) {
        try {
            return file.stamp();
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
