package io.tilefuse.ingest;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.support.Internal;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.formats.files.LocalFile;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.ingest.join.JoinedFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * The local files of an import that a server is to run.
 *
 * @param sidecars the files beside them that say more about them
 * @param notes tell of the data files that were left out
 */
@Internal
public record FilesToSend(List<Path> files, List<Path> sidecars, List<String> notes) {
    /** None of the paths may be a URL. */
    public static FilesToSend of(CubeOptions options) {
        FileList list = JoinedFiles.list(options, FileAccess.any());
        return new FilesToSend(
                paths(list.files().stream()),
                paths(list.files().stream().flatMap(file -> file.sidecars().stream())),
                list.notes());
    }

    private static List<Path> paths(Stream<FileLocation> files) {
        return files.map(file -> ((LocalFile) file).file()).toList();
    }
}
