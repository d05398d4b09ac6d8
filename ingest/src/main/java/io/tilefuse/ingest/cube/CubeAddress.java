package io.tilefuse.ingest.cube;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.formats.files.FileStamp;
import io.tilefuse.formats.listing.FileResolver;
import io.tilefuse.ingest.cube.CubeOutline.ChannelGroup;
import io.tilefuse.model.array.SourceAddress;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;

/**
 * The files under a region of a cube, for another process. A file that has another stamp by now is refused.
 *
 * @param chosen the one group that is meant, or none for the whole cube
 */
record CubeAddress(
        String identity,
        String version,
        List<Atom> channels,
        Domain domain,
        boolean hasHoles,
        int readsAtOnce,
        FileArrangement arrangement,
        List<ChannelGroup> groups,
        List<ChannelGroup> chosen,
        List<FileAddress> files)
        implements SourceAddress {

    record FileAddress(String address, FileStamp stamp, VariableLayout layout) implements Serializable {}

    /** There is none if it takes credentials to find one of the files. */
    static Optional<SourceAddress> of(CubeOutline cube, List<ChannelGroup> chosen, List<PlacedFile> placed) {
        List<FileAddress> files = placed.stream()
                .flatMap(each -> each.file().address().stream()
                        .map(address -> new FileAddress(address, each.stamp(), each.layout())))
                .toList();
        return files.size() < placed.size()
                ? Optional.empty()
                : Optional.of(new CubeAddress(
                        cube.identity(),
                        cube.version(),
                        List.copyOf(cube.cellType().channels()),
                        cube.domain(),
                        cube.hasHoles(),
                        cube.readsAtOnce(),
                        cube.arrangement(),
                        List.copyOf(cube.parts()),
                        List.copyOf(chosen),
                        files));
    }

    @Override
    public Opened open(FileAccess access) {
        FileResolver resolver = new FileResolver(access);
        OpenFiles open = new OpenFiles();
        CellType type = FileCube.typeOf(channels);
        FileCube cube = new FileCube(
                new CubeOutline(
                        identity,
                        version,
                        type,
                        domain,
                        Metadata.plain(domain.dimension(), type),
                        hasHoles,
                        readsAtOnce,
                        arrangement,
                        groups),
                FileIndex.of(files.stream()
                        .map(file -> new PlacedFile(resolver.find(file.address), file.stamp, file.layout))
                        .toList()),
                open);
        return new Opened(chosen.isEmpty() ? cube : cube.part(chosen.get(0)), open::close);
    }
}
