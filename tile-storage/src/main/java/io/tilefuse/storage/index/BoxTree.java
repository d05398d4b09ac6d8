package io.tilefuse.storage.index;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.entry.TreeEntry;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.jdbc.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;

/** One version of a tree. Only the pages on the way to an answer are read. Thread-safe. */
public final class BoxTree<T extends TreeEntry> {
    private final PageStore pages;
    private final LeafFormat<T> format;
    private final TreeRoot root;

    public BoxTree(PageStore pages, LeafFormat<T> format, TreeRoot root) {
        this.pages = pages;
        this.format = format;
        this.root = root;
    }

    /** The number of leaves. */
    public long size() {
        return root.size();
    }

    /** The leaves that meet the region, in the tree's order. */
    public List<T> search(Domain region) {
        List<T> found = new ArrayList<>();
        if (!root.isEmpty()) {
            search(read(root.page()), region, found);
        }
        return found;
    }

    private void search(Page page, Domain region, List<T> found) {
        int size = page.entries().size();
        for (int n = 0; n < size; n++) {
            if (!page.meets(n, region)) {
                continue;
            }
            if (page.height() == 0) {
                found.add(page.<T>leaves().get(n));
            } else {
                search(read(page.child(n).page()), region, found);
            }
        }
    }

    /** The leaf at a position in the tree's order, which in a tree of one axis is the order of their boxes. */
    public T get(long position) {
        long rest = position;
        Page page = read(root.page());
        while (page.height() > 0) {
            int n = 0;
            while (rest >= page.child(n).size()) {
                rest -= page.child(n++).size();
            }
            page = read(page.child(n).page());
        }
        return page.<T>leaves().get((int) rest);
    }

    /** Stores a version without any leaf whose box is among the removed, and with the added. This one stays whole. */
    public TreeRoot edit(List<Domain> removed, List<T> added, Staging staging) {
        if (removed.isEmpty() && added.isEmpty()) {
            return root;
        }
        return new TreeEdit(pages, format, staging).apply(root, removed, added);
    }

    /** Hands over the id of every page, and every leaf. */
    public void walk(LongConsumer pageIds, Consumer<T> leaves) {
        if (!root.isEmpty()) {
            walk(root.page(), pageIds, leaves);
        }
    }

    private void walk(long id, LongConsumer pageIds, Consumer<T> leaves) {
        Page page = read(id);
        pageIds.accept(id);
        if (page.height() == 0) {
            page.<T>leaves().forEach(leaves);
            return;
        }
        for (int n = 0; n < page.entries().size(); n++) {
            walk(page.child(n).page(), pageIds, leaves);
        }
    }

    private Page read(long id) {
        return pages.read(id, format);
    }
}
