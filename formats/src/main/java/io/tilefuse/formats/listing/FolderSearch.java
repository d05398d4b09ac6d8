package io.tilefuse.formats.listing;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.files.FolderEntry;
import io.tilefuse.model.SideBySide;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Looks through folders a level at a time, so that those of a bucket are listed side by side. */
final class FolderSearch {
    private static final int MOST_FILES = 1_000_000;

    private final FolderEntry top;

    FolderSearch(FolderEntry top) {
        this.top = top;
    }

    /** All the files that are not hidden, at any depth. A Zarr store is one, and a link to a folder is not followed. */
    List<FolderEntry> contents() {
        List<FolderEntry> files = new ArrayList<>();
        descend(List.of(top), files);
        return files;
    }

    /** What a relative path with wildcards matches. Two stars stand for any number of folders. */
    List<FolderEntry> matching(String path) {
        List<String> parts = Stream.of(
                        path.replaceFirst("(^|/)\\*\\*$", "$1**/*").split("/"))
                .filter(part -> !part.isEmpty())
                .toList();
        List<FolderEntry> found = List.of(top);
        for (String part : parts) {
            List<FolderEntry> folders =
                    found.stream().filter(FolderEntry::isFolder).toList();
            found = part.equals("**")
                    ? descend(folders, new ArrayList<>())
                    : inEach(folders, folder -> named(folder, part));
        }
        return found;
    }

    private static List<FolderEntry> named(FolderEntry folder, String part) {
        if (Glob.firstWildcard(part) < 0) {
            return Stream.of(folder.child(part)).filter(FolderEntry::exists).toList();
        }
        Glob glob = new Glob(part);
        return folder.children(glob.start()).stream()
                .filter(child -> glob.matches(child.name()))
                .toList();
    }

    /** Gives these folders and all below them, and adds the files that they hold to the list. */
    private List<FolderEntry> descend(List<FolderEntry> folders, List<FolderEntry> files) {
        List<FolderEntry> all = new ArrayList<>();
        for (List<FolderEntry> level = folders; !level.isEmpty(); ) {
            all.addAll(level);
            List<FolderEntry> entries = inEach(level, folder -> named(folder, "*"));
            List<FolderEntry> inner = new ArrayList<>();
            entries.forEach(entry -> (entry.isFolder() ? inner : files).add(entry));
            List<Boolean> stores = SideBySide.map(inner, top.readsAtOnce(), FolderEntry::isZarr);
            level = new ArrayList<>();
            for (int n = 0; n < inner.size(); n++) {
                if (stores.get(n)) {
                    files.add(inner.get(n));
                } else if (!inner.get(n).isLink()) {
                    level.add(inner.get(n));
                }
            }
            requireFew(files.size() + all.size());
        }
        return all;
    }

    /** Searches that overlap, as those of two {@code **} do, find each entry once. */
    private List<FolderEntry> inEach(List<FolderEntry> folders, Function<FolderEntry, List<FolderEntry>> search) {
        List<FolderEntry> found = new ArrayList<>();
        SideBySide.map(FileChoice.inOrder(folders), top.readsAtOnce(), search).forEach(found::addAll);
        requireFew(found.size());
        return found;
    }

    private void requireFew(int entries) {
        if (entries > MOST_FILES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the folder %s holds more than %d files", top, MOST_FILES);
        }
    }
}
