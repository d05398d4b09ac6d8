package io.tilefuse.engine.statement;

import io.tilefuse.api.Import;
import io.tilefuse.api.ImportReport;
import io.tilefuse.engine.describe.Descriptions;
import io.tilefuse.engine.link.Linker;
import io.tilefuse.engine.mosaic.JoinSettings;
import io.tilefuse.model.array.ArraySource;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.StoredArray;
import java.util.List;
import java.util.Optional;

/** Runs an import that links its files, within a change. */
final class Links {
    private Links() {}

    static ImportReport run(Import request, ImportDestination destination, FileSources files) {
        Optional<StoredArray> kept = destination.array().filter(old -> !request.replace());
        JoinSettings settings =
                files.settings(request.cube(), kept, destination.change().base());
        Linker.Linking linking = files.linker(request, kept, settings).link();
        ArraySource array = linking.array();
        Metadata metadata = array.metadata().orElseThrow();
        if (!request.dryRun()) {
            Change change = destination.change();
            Optional<StoredArray> earlier = destination.array().filter(old -> isAlike(old, array));
            boolean outgrown = destination.array().isPresent() && earlier.isEmpty();
            if (outgrown) {
                Types.dropCollection(request.collection(), change);
            }
            if (outgrown || !change.base().hasCollection(request.collection())) {
                destination.createCollection(array.cellType(), metadata);
            }
            change.remember(
                    change.link(request.collection(), earlier, array, linking.summary(), linking.files()),
                    settings.toRemember(settings.options(), Optional.empty()));
        }
        return new ImportReport(
                request.collection(),
                request.dryRun(),
                linking.added(),
                linking.replaced(),
                linking.skipped(),
                linking.notes(),
                array.domain().toString(),
                array.cellType().toString(),
                Descriptions.axes(array.domain(), metadata));
    }

    /** Whether the type of a collection that holds the one will do for the other. */
    private static boolean isAlike(ArraySource one, ArraySource other) {
        return one.cellType().equals(other.cellType()) && axisNames(one).equals(axisNames(other));
    }

    private static List<String> axisNames(ArraySource array) {
        return array.metadata().orElseThrow().axes().stream().map(Axis::name).toList();
    }
}
