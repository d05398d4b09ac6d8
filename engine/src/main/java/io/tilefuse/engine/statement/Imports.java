package io.tilefuse.engine.statement;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.engine.ingest.Importer;
import io.tilefuse.engine.ingest.plan.SourceFile;
import io.tilefuse.formats.Formats;
import io.tilefuse.formats.files.FileLocation;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.storage.Claim;

/** Runs an import as a statement: in its turn, within its memory, and as one change. */
public final class Imports {
    private Imports() {}

    public static ImportReport run(Execution execution, Import files) {
        return execution.write(Claim.allOf(files.collection()), (change, evaluator) -> {
            try (Importer importer = new Importer(files, Imports::open, evaluator.resources())) {
                return importer.run(
                        change,
                        cube -> Types.inferred(
                                files.collection(),
                                cube.cellType(),
                                cube.metadata().axes().stream().map(Axis::name).toList(),
                                change.base()));
            }
        });
    }

    /** Each file has spools of its own, which go when it is closed. */
    private static SourceFile.Opened open(FileLocation location) {
        Scratch scratch = new Scratch(FileAccess.none());
        try {
            return new SourceFile.Opened(Formats.open(location, scratch), scratch::close);
        } catch (RuntimeException failure) {
            scratch.close();
            throw failure;
        }
    }
}
