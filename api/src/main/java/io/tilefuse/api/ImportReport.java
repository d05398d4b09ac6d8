package io.tilefuse.api;

import io.tilefuse.api.support.Internal;
import io.tilefuse.api.support.PublicApi;
import java.util.List;

/**
 * What an import did, or in a dry run would do.
 *
 * @param added files that brought only cells that were not there
 * @param replaced files that overwrote some cells
 * @param skipped files whose cells were all there already
 * @param notes sentences on what may be unexpected, such as holes
 * @param domain the array's afterwards, as are its cell type and axes
 */
@PublicApi
public record ImportReport(
        String collection,
        boolean dryRun,
        int added,
        int replaced,
        int skipped,
        List<String> notes,
        String domain,
        String cellType,
        List<Description.Axis> axes) {

    @Internal
    public ImportReport withNotes(List<String> others) {
        return new ImportReport(collection, dryRun, added, replaced, skipped, others, domain, cellType, axes);
    }
}
