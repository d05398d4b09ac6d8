package io.tilefuse.engine.link;

import io.tilefuse.ingest.cube.CubeOutline;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.model.SideBySide;
import io.tilefuse.storage.catalog.LinkSummary;
import io.tilefuse.storage.catalog.LinkSummary.ChannelSpan;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All that a linked array is to hold.
 *
 * @param notes what the user should know of the files
 */
record LinkVersion(CubeOutline outline, List<FileLink> links, List<String> notes) {
    /** The files of a cube. */
    static LinkVersion of(FileCube cube, JoinedFiles joined, OpenFiles files) {
        return new LinkVersion(
                cube.outline(),
                SideBySide.map(
                        IntStream.range(0, joined.placed().size()).boxed().toList(),
                        cube.readsAtOnce(),
                        n -> FileLink.of(
                                joined.placed().get(n),
                                joined.plan()
                                        .placements()
                                        .get(n)
                                        .source()
                                        .file()
                                        .member(),
                                files)),
                Stream.concat(joined.listingNotes().stream(), joined.plan().notes().stream())
                        .toList());
    }

    Set<String> keys() {
        return links.stream().map(FileLink::key).collect(Collectors.toSet());
    }

    LinkSummary summary() {
        return new LinkSummary(
                links.stream().map(FileLink::address).distinct().count(),
                outline.hasHoles(),
                outline.readsAtOnce(),
                LinkFormat.numberOf(outline.arrangement()),
                outline.parts().stream()
                        .map(group -> new ChannelSpan(group.first(), group.count(), group.chunk()))
                        .toList());
    }
}
