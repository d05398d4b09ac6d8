package io.tilefuse.ingest.cube;

import io.tilefuse.ingest.cube.VariableLayout.StepRun;
import io.tilefuse.model.LazyLists;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.List;

/**
 * The cells that one chunk of a file has for a cube, or some of them.
 *
 * @param chunks the grid of the chunks, or of batches of them, in the file
 * @param inFile where they lie in the file
 */
record ChunkPart(PlacedFile file, StepRun run, Grid chunks, Domain inFile) {
    /** Those of a file within a region of the cube, in the order of the cube's axes. */
    static List<ChunkPart> of(PlacedFile file, Grid chunks, Domain region) {
        VariableLayout layout = file.layout();
        return LazyLists.joined(layout.runsIn(region).stream()
                .map(run -> LazyLists.mapped(
                        chunks.cut(layout.toFile(
                                layout.placeOf(run).intersection(region).orElseThrow(), run)),
                        part -> new ChunkPart(file, run, chunks, part)))
                .toList());
    }

    Domain inCube() {
        return file.layout().toCube(inFile, run);
    }

    /** The whole chunk, in the file. */
    Domain chunk() {
        return chunks.around(inFile).intersection(file.layout().whole()).orElseThrow();
    }

    /** All that the chunk has in this run. */
    ChunkPart widened() {
        VariableLayout layout = file.layout();
        return new ChunkPart(
                file,
                run,
                chunks,
                chunk().intersection(layout.toFile(layout.placeOf(run), run)).orElseThrow());
    }
}
