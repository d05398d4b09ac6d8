package io.tilefuse.storage.link;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.catalog.LinkEntry;
import io.tilefuse.storage.catalog.LinkSummary;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.index.BoxTree;
import io.tilefuse.storage.index.PageStore;
import io.tilefuse.storage.jdbc.Staging;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** One version of the files of a linked array. Only the pages on the way to an answer are read. Thread-safe. */
public final class LinkIndex {
    private final LinkEntry entry;
    private final BoxTree<LinkedFile> tree;

    public LinkIndex(PageStore pages, LinkEntry entry) {
        this.entry = entry;
        this.tree = new BoxTree<>(pages, LinkedFile.FORMAT, entry.files());
    }

    public LinkSummary summary() {
        return entry.summary();
    }

    public long size() {
        return entry.files().size();
    }

    public LinkedFile get(long position) {
        return tree.get(position);
    }

    public List<LinkedFile> search(Domain region) {
        return tree.search(region);
    }

    /** Hands over the id of every page, and every file. */
    public void walk(LongConsumer pageIds, Consumer<LinkedFile> files) {
        tree.walk(pageIds, files);
    }

    /** Stores a version that has just these files. It shares the pages in which nothing differs. */
    public TreeRoot holding(List<LinkedFile> files, Staging staging) {
        Map<Domain, Set<LinkedFile>> outdated = new HashMap<>();
        tree.walk(page -> {}, file -> byBox(outdated, file));
        Map<Domain, Set<LinkedFile>> wanted = new HashMap<>();
        files.forEach(file -> byBox(wanted, file));
        wanted.entrySet().removeIf(same -> outdated.remove(same.getKey(), same.getValue()));
        return tree.edit(
                new ArrayList<>(outdated.keySet()),
                files.stream().filter(file -> wanted.containsKey(file.box())).toList(),
                staging);
    }

    /** A tree removes by box, so the files of one box go and come together. */
    private static void byBox(Map<Domain, Set<LinkedFile>> groups, LinkedFile file) {
        groups.computeIfAbsent(file.box(), box -> new HashSet<>()).add(file);
    }
}
