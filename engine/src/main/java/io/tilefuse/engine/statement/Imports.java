package io.tilefuse.engine.statement;

import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.engine.describe.Descriptions;
import io.tilefuse.engine.mosaic.JoinSettings;
import io.tilefuse.engine.schedule.Progress;
import io.tilefuse.ingest.Importer;
import io.tilefuse.ingest.join.CubePlan;
import io.tilefuse.ingest.join.JoinedFiles;
import io.tilefuse.ingest.join.ListedFiles;
import io.tilefuse.storage.Claim;
import io.tilefuse.storage.contract.StoredArray;

/** Runs an import as a statement: in its turn, within its memory, and as one change. */
public final class Imports {
    /** Progress through the headers is shown as a twentieth of the whole. */
    private static final int PARTS_FOR_ONE_OF_HEADERS = 20;

    private Imports() {}

    public static ImportReport run(Execution execution, Import files) {
        return execution.write(Claim.allOf(files.collection()), (change, evaluator) -> {
            ImportDestination destination = ImportDestination.of(files, change);
            if (files.link()) {
                return Links.run(files, destination, evaluator.files());
            }
            Progress meter = evaluator.resources().ticket().meter();
            meter.startPart(0, PARTS_FOR_ONE_OF_HEADERS);
            JoinSettings settings = evaluator.files().settings(files.cube(), destination.array(), change.base());
            try (Importer importer = new Importer(
                    files,
                    destination,
                    settings.earlierPaths(),
                    evaluator.files().access(),
                    new StatementThreads(evaluator.resources()))) {
                JoinedFiles joined = importer.join(
                        ListedFiles.following(
                                settings.options(),
                                settings.earlierPattern(),
                                settings.earlierVariables(),
                                evaluator.files().access()),
                        settings.grid());
                CubePlan cube = joined.plan();
                meter.startPart(0, 1);
                Importer.Outcome outcome = importer.copy(joined);
                outcome.array()
                        .ifPresent(array -> change.remember(
                                (StoredArray) array, settings.toRemember(joined.options(), outcome.paths())));
                return new ImportReport(
                        files.collection(),
                        files.dryRun(),
                        outcome.added(),
                        outcome.replaced(),
                        outcome.skipped(),
                        outcome.notes(),
                        cube.domain().toString(),
                        cube.cellType().toString(),
                        Descriptions.axes(cube.domain(), cube.metadata()));
            }
        });
    }
}
