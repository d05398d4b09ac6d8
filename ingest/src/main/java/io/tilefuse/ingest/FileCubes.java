package io.tilefuse.ingest;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.FileAccess;
import io.tilefuse.ingest.copy.CellMover;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.WorkerThreads;
import java.util.List;
import java.util.Optional;

/** Opens files as the array that an import would make of them. */
public final class FileCubes {
    private FileCubes() {}

    /** Reads every header. The only cells that are read now are those that several files have, which must agree. */
    public static FileCube open(CubeOptions options, FileAccess access, WorkerThreads threads, OpenFiles files) {
        return open(JoinedFiles.of(options, access, Optional.empty(), threads, files), threads, files);
    }

    /** The same for files that are joined already. */
    public static FileCube open(JoinedFiles joined, WorkerThreads threads, OpenFiles files) {
        FileCube cube = joined.cube(files);
        if (!joined.layers().repeats().isEmpty()) {
            CellMover mover = new CellMover(threads, files);
            mover.begin(joined.layers().repeats().stream().flatMap(List::stream).toList());
            mover.requireEqualRepeats(joined, cube);
        }
        return cube;
    }
}
