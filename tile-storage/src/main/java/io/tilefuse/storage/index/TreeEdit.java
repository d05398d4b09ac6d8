package io.tilefuse.storage.index;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.entry.TreeEntry;
import io.tilefuse.storage.entry.TreeRoot;
import io.tilefuse.storage.jdbc.Staging;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Applies a batch of edits to a tree by copying the pages on their paths.
 *
 * <p>The batch goes down the tree as a whole. A removal follows every child that contains its box, and an addition
 * follows the nearest child, which keeps siblings from growing into each other. On the way back up each changed page
 * is only a list of entries, of any length, which its parent packs into as many pages as they need. So one procedure
 * bulk-loads an empty tree, splits full pages and drops empty ones, and all leaves stay at one depth.
 */
final class TreeEdit {
    private final PageStore pages;
    private final LeafFormat<?> format;
    private final Staging staging;

    TreeEdit(PageStore pages, LeafFormat<?> format, Staging staging) {
        this.pages = pages;
        this.format = format;
        this.staging = staging;
    }

    TreeRoot apply(TreeRoot root, List<Domain> removed, List<? extends TreeEntry> added) {
        if (root.isEmpty()) {
            return rootOver(0, List.copyOf(added));
        }
        int height = pages.read(root.page(), format).height();
        return rewrite(root.page(), removed, added)
                .map(entries -> rootOver(height, entries))
                .orElse(root);
    }

    private TreeRoot rootOver(int height, List<TreeEntry> entries) {
        if (entries.isEmpty()) {
            return TreeRoot.EMPTY;
        }
        if (height > 0 && entries.size() == 1) {
            ChildPage only = (ChildPage) entries.get(0);
            return new TreeRoot(only.page(), only.size());
        }
        return rootOver(height + 1, pack(height, entries));
    }

    /** The entries that take the place of a page's own, or nothing if the edits leave it alone. */
    private Optional<List<TreeEntry>> rewrite(long id, List<Domain> removed, List<? extends TreeEntry> added) {
        if (removed.isEmpty() && added.isEmpty()) {
            return Optional.empty();
        }
        Page page = pages.read(id, format);
        List<TreeEntry> entries =
                page.height() == 0 ? editLeaves(page, removed, added) : editChildren(page, removed, added);
        if (entries.equals(page.entries())) {
            return Optional.empty();
        }
        staging.retire(id);
        return Optional.of(entries);
    }

    private static List<TreeEntry> editLeaves(Page page, List<Domain> removed, List<? extends TreeEntry> added) {
        Set<Domain> gone = new HashSet<>(removed);
        List<TreeEntry> leaves = new ArrayList<>(page.entries());
        leaves.removeIf(leaf -> gone.contains(leaf.box()));
        leaves.addAll(added);
        return leaves;
    }

    private List<TreeEntry> editChildren(Page page, List<Domain> removed, List<? extends TreeEntry> added) {
        Map<Integer, List<TreeEntry>> arrivals = new HashMap<>();
        for (TreeEntry leaf : added) {
            arrivals.computeIfAbsent(nearestChild(page, leaf.box()), n -> new ArrayList<>())
                    .add(leaf);
        }
        List<TreeEntry> children = new ArrayList<>();
        List<TreeEntry> loose = new ArrayList<>(); // neighbours that have shrunk share a page
        for (int n = 0; n < page.entries().size(); n++) {
            ChildPage child = page.child(n);
            List<Domain> within = removed.stream().filter(child.box()::contains).toList();
            Optional<List<TreeEntry>> changed = rewrite(child.page(), within, arrivals.getOrDefault(n, List.of()));
            changed.ifPresent(loose::addAll);
            if (changed.isEmpty() || loose.size() >= PagePacking.FEW_ENTRIES) {
                children.addAll(pack(page.height() - 1, loose));
                loose.clear();
            }
            if (changed.isEmpty()) {
                children.add(child);
            }
        }
        children.addAll(pack(page.height() - 1, loose));
        return children;
    }

    /** The child whose sides grow least by taking the box in, and of those the smallest. */
    private static int nearestChild(Page page, Domain box) {
        int nearest = 0;
        double leastGrowth = Double.POSITIVE_INFINITY;
        double leastSides = Double.POSITIVE_INFINITY;
        for (int n = 0; n < page.entries().size(); n++) {
            Domain child = page.child(n).box();
            double growth = 0;
            double sides = 0;
            for (int axis = 0; axis < box.dimension(); axis++) {
                growth += (double)
                        (Math.max(0, child.lo(axis) - box.lo(axis)) + Math.max(0, box.hi(axis) - child.hi(axis)));
                sides += (double) child.extent(axis);
            }
            if (growth < leastGrowth || (growth == leastGrowth && sides < leastSides)) {
                nearest = n;
                leastGrowth = growth;
                leastSides = sides;
            }
        }
        return nearest;
    }

    private List<TreeEntry> pack(int height, List<TreeEntry> entries) {
        List<TreeEntry> children = new ArrayList<>();
        for (List<TreeEntry> group : PagePacking.groups(entries)) {
            children.add(pages.write(new Page(height, group), format, staging));
        }
        return children;
    }
}
