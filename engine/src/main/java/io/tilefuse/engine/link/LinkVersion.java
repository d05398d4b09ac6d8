package io.tilefuse.engine.link;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.model.SideBySide;
import io.tilefuse.storage.catalog.LinkSummary;
import io.tilefuse.storage.catalog.LinkSummary.ChannelSpan;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * All that a linked array is to hold.
 *
 * @param notes what the user should know of the files
 */
record LinkVersion(CubeOutline outline, List<FileLink> links, List<String> notes) {
    /** The files of a cube, which was joined from these members. */
    static LinkVersion of(FileCube cube, JoinedFiles joined, Collection<FileList.Member> members, OpenFiles files) {
        Map<String, String> patternPaths = new HashMap<>();
        members.forEach(member -> patternPaths.put(FileLink.addressOf(member.location()), member.path()));
        return new LinkVersion(
                cube.outline(),
                SideBySide.map(
                        cube.index().search(cube.domain()),
                        cube.readsAtOnce(),
                        file -> FileLink.of(
                                file,
                                Objects.requireNonNull(patternPaths.get(FileLink.addressOf(file.file()))),
                                files)),
                Stream.concat(joined.listingNotes().stream(), joined.plan().notes().stream())
                        .toList());
    }

    Set<String> addresses() {
        return links.stream().map(FileLink::address).collect(Collectors.toSet());
    }

    LinkSummary summary(CubeOptions options) {
        return new LinkSummary(
                options.pattern(),
                options.variables(),
                options.raw(),
                addresses().size(),
                outline.hasHoles(),
                outline.readsAtOnce(),
                outline.parts().stream()
                        .map(group -> new ChannelSpan(group.first(), group.count(), group.chunk()))
                        .toList());
    }
}
