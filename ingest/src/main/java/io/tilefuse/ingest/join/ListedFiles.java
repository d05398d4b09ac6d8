package io.tilefuse.ingest.join;

import io.tilefuse.api.CubeOptions;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.listing.FileList;
import io.tilefuse.formats.listing.FileResolver;
import java.util.List;
import java.util.Optional;

/**
 * Some of the files that options stand for.
 *
 * @param notes tell of those that were left out
 */
public record ListedFiles(CubeOptions options, List<FileList.Member> members, List<String> notes) {
    public static FileList list(CubeOptions options, FileAccess access) {
        return new FileResolver(access)
                .list(options.paths(), options.pattern().map(text -> new NamePattern(text)::matches));
    }

    public static ListedFiles of(CubeOptions options, FileAccess access) {
        return of(options, List.of(), access);
    }

    /** For a query, whose answer has no place for notes. */
    public static ListedFiles whole(CubeOptions options, FileAccess access) {
        FileList list = list(options, access);
        ListedFiles listed = of(options, List.of(), list);
        list.requireWholeSearch();
        return listed;
    }

    /**
     * For a later import, which takes what the options leave open from an earlier one. Its pattern counts only if the
     * names match it: files that hold their own times may be named anyhow.
     *
     * @param assets those to take of STAC items
     */
    public static ListedFiles following(
            CubeOptions options, Optional<String> pattern, List<String> assets, FileAccess access) {
        if (options.pattern().isEmpty() && pattern.isPresent()) {
            try {
                ListedFiles listed = of(options.withPattern(pattern), assets, access);
                if (listed.members.stream()
                        .map(FileList.Member::path)
                        .allMatch(new NamePattern(pattern.get())::matches)) {
                    return listed;
                }
            } catch (RasqlException e) {
                // This is what a folder gives in which no name matches. Any other such mistake is met again below.
                if (e.number() != ErrorCode.BAD_IMPORT.number()) {
                    throw e;
                }
            }
        }
        return of(options, assets, access);
    }

    private static ListedFiles of(CubeOptions options, List<String> assets, FileAccess access) {
        return of(options, assets, list(options, access));
    }

    private static ListedFiles of(CubeOptions options, List<String> assets, FileList list) {
        List<String> keys = options.variables().isEmpty() ? assets : options.variables();
        List<FileList.Member> members = list.unpacked(keys);
        return new ListedFiles(
                members.get(0).asset().isPresent() ? options.withVariables(keys) : options, members, list.notes());
    }
}
