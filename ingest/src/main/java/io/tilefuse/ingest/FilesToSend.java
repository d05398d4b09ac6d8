package io.tilefuse.ingest;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.support.Internal;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.ingest.join.ListedFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The local files of an import that a server is to run.
 *
 * @param sidecars the files beside them that say more about them, and the assets of STAC items
 * @param notes tell of the data files that were left out
 */
@Internal
public record FilesToSend(List<Path> files, List<Path> sidecars, List<String> notes) {
    /** None of the paths may be a URL. */
    public static FilesToSend of(CubeOptions options) {
        FileList list = ListedFiles.list(options, FileAccess.any());
        List<String> notes = List.copyOf(list.notes());
        List<FileLocation> assets = list.assets(options.variables()).orElse(List.of()).stream()
                .map(FileList.Member::location)
                .filter(LocalFile.class::isInstance)
                .toList();
        return new FilesToSend(
                paths(list.files().stream()),
                paths(Stream.concat(
                        assets.stream(),
                        Stream.concat(list.files().stream(), assets.stream())
                                .flatMap(file -> file.sidecars().stream()))),
                notes);
    }

    private static List<Path> paths(Stream<FileLocation> files) {
        return files.map(file -> ((LocalFile) file).file()).toList();
    }
}
