package io.tilefuse.storage.index;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.LeafFormat;
import io.tilefuse.storage.entry.TreeEntry;
import io.tilefuse.storage.record.RecordReader;
import io.tilefuse.storage.record.RecordWriter;
import java.util.List;

/** A node of a tree. At height zero its entries are leaves, and above that they are children. */
final class Page {
    private final int height;
    private final List<? extends TreeEntry> entries;

    /** The low and high bound on each axis of each entry, side by side, so that a search chases no pointers. */
    private final long[] bounds;

    Page(int height, List<? extends TreeEntry> entries) {
        this.height = height;
        this.entries = List.copyOf(entries);
        int dimension = entries.get(0).box().dimension();
        bounds = new long[2 * dimension * entries.size()];
        int at = 0;
        for (TreeEntry entry : entries) {
            Domain box = entry.box();
            for (int axis = 0; axis < dimension; axis++) {
                bounds[at++] = box.lo(axis);
                bounds[at++] = box.hi(axis);
            }
        }
    }

    int height() {
        return height;
    }

    List<? extends TreeEntry> entries() {
        return entries;
    }

    ChildPage child(int n) {
        return (ChildPage) entries.get(n);
    }

    /** A page belongs to one tree, whose leaves are all of one type. */
    @SuppressWarnings("unchecked")
    <T extends TreeEntry> List<T> leaves() {
        return (List<T>) entries;
    }

    boolean meets(int entry, Domain region) {
        int at = 2 * region.dimension() * entry;
        for (int axis = 0; axis < region.dimension(); axis++, at += 2) {
            if (bounds[at] > region.hi(axis) || bounds[at + 1] < region.lo(axis)) {
                return false;
            }
        }
        return true;
    }

    ChildPage asChild(long id) {
        Domain hull = entries.stream().map(TreeEntry::box).reduce(Domain::hull).orElseThrow();
        long size = height == 0
                ? entries.size()
                : entries.stream()
                        .mapToLong(entry -> ((ChildPage) entry).size())
                        .sum();
        return new ChildPage(id, hull, size);
    }

    <T extends TreeEntry> void write(RecordWriter out, LeafFormat<T> format) {
        out.number(height);
        if (height == 0) {
            out.list(this.<T>leaves(), leaf -> format.write(out, leaf));
        } else {
            out.list(entries, entry -> {
                ChildPage child = (ChildPage) entry;
                out.number(child.page()).domain(child.box()).number(child.size());
            });
        }
    }

    static Page read(RecordReader in, LeafFormat<?> format) {
        int height = in.count();
        return new Page(
                height,
                in.<TreeEntry>list(
                        () -> height == 0 ? format.read(in) : new ChildPage(in.number(), in.domain(), in.number())));
    }
}
