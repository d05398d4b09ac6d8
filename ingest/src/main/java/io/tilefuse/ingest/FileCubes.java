package io.tilefuse.ingest;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Overlap;
import io.tilefuse.ingest.cube.FileArrangement;
import io.tilefuse.ingest.cube.FileCube;
import io.tilefuse.ingest.cube.OpenFiles;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.ListedFiles;
import io.tilefuse.ingest.join.TargetGrid;
import io.tilefuse.ingest.join.WorkerThreads;
import io.tilefuse.model.tile.TileRef;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;

/** Opens files as the array that an import would make of them. */
public final class FileCubes {
    /** A shared tile is made of the chunks of at least two files, each of which exists packed, unpacked and as cells. */
    private static final int COPIES = 8;

    private FileCubes() {}

    /**
     * Reads every header. The only cells that are read now are those of whole steps that several files have, and must
     * agree in. The scenes of a mosaic are compared where they are read, so that a window costs only those under it.
     */
    public static FileCube open(
            CubeOptions options, TargetGrid grid, FileAccess access, WorkerThreads threads, OpenFiles files) {
        FileCube cube = JoinedFiles.of(ListedFiles.whole(options, access), grid, Optional.empty(), threads, files)
                .cube(files);
        if (cube.outline().arrangement().repeatsSteps()) {
            requireAgreement(cube, threads);
        }
        return cube;
    }

    /** Compares the files wherever they overlap, unless the user has said which of them wins. */
    public static void requireAgreement(FileCube cube, WorkerThreads threads) {
        FileArrangement arrangement = cube.outline().arrangement();
        if (arrangement.overlapping() && arrangement.rule() == Overlap.ERROR) {
            List<TileRef> shared = cube.sharedTiles();
            LongSummaryStatistics cells =
                    shared.stream().mapToLong(tile -> tile.box().cells()).summaryStatistics();
            threads.reserve(
                    (double) COPIES
                            * threads.count()
                            * cells.getMax()
                            * cube.cellType().bytes(),
                    (double) cells.getSum());
            threads.forEach(
                    shared.size(), n -> threads.advance(shared.get(n).load().cells()));
        }
    }
}
