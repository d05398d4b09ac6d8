package io.tilefuse.ingest;

import io.tilefuse.api.Overlap;
import java.util.Collections;
import java.util.List;

/**
 * The first and the last path, letter by letter, of the files that an array has taken cells from. It does not know which
 * file gave which cell. But these two tell whether a later file comes before them all, and then the order of the
 * imports makes no difference to which file wins.
 */
public record ImportedPaths(String first, String last) {
    /** Of at least one path. */
    static ImportedPaths of(List<String> paths) {
        return new ImportedPaths(Collections.min(paths), Collections.max(paths));
    }

    ImportedPaths with(ImportedPaths more) {
        return of(List.of(first, last, more.first, more.last));
    }

    /** Whether a later file counts as coming before the stored cells. */
    boolean follow(String path, Overlap rule) {
        // A file that was sent has only a relative path, which cannot be compared with a whole one.
        if (path.startsWith("/") != first.startsWith("/")) {
            return false;
        }
        // The first file, imported again, must not undo those that have won over it.
        return path.compareTo(first) < 0 || (rule == Overlap.LAST && path.equals(first) && !path.equals(last));
    }
}
