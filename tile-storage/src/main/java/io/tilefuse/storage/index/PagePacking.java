package io.tilefuse.storage.index;

import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.entry.TreeEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** Groups entries into pages by halving them, as a k-d tree does, so that pages are compact and seldom overlap. */
final class PagePacking {
    static final int MOST_ENTRIES = 32;
    static final int FEW_ENTRIES = MOST_ENTRIES / 4;

    private PagePacking() {}

    /** Groups of at most a page. Along a single axis, both they and their entries come in order. */
    static List<List<TreeEntry>> groups(List<TreeEntry> entries) {
        List<List<TreeEntry>> groups = new ArrayList<>();
        if (!entries.isEmpty()) {
            halve(new ArrayList<>(entries), groups);
        }
        return groups;
    }

    private static void halve(List<TreeEntry> entries, List<List<TreeEntry>> groups) {
        if (entries.size() <= MOST_ENTRIES) {
            entries.sort(Comparator.comparing(entry -> entry.box().origin(), Arrays::compare));
            groups.add(entries);
            return;
        }
        int axis = longestAxis(entries);
        entries.sort(Comparator.comparingLong(entry -> entry.box().lo(axis)));
        int cut = cutNearMiddle(entries, axis);
        halve(entries.subList(0, cut), groups);
        halve(entries.subList(cut, entries.size()), groups);
    }

    /** Length is counted in entries, not cells, so the shape of the tiles does not skew the shape of the pages. */
    private static int longestAxis(List<TreeEntry> entries) {
        int longest = 0;
        double greatestLength = 0;
        for (int axis = 0; axis < entries.get(0).box().dimension(); axis++) {
            long first = Long.MAX_VALUE;
            long last = Long.MIN_VALUE;
            double extents = 0;
            for (TreeEntry entry : entries) {
                Domain box = entry.box();
                first = Math.min(first, box.lo(axis));
                last = Math.max(last, box.lo(axis));
                extents += (double) box.extent(axis);
            }
            double length = (double) (last - first) / extents;
            if (length > greatestLength) {
                longest = axis;
                greatestLength = length;
            }
        }
        return longest;
    }

    /** A cut between two rows of a grid makes halves that do not overlap, which is worth some imbalance. */
    private static int cutNearMiddle(List<TreeEntry> sorted, int axis) {
        int middle = sorted.size() / 2;
        for (int away = 0; away <= middle / 2; away++) {
            if (startsRow(sorted, middle + away, axis)) {
                return middle + away;
            }
            if (startsRow(sorted, middle - away, axis)) {
                return middle - away;
            }
        }
        return middle;
    }

    private static boolean startsRow(List<TreeEntry> sorted, int n, int axis) {
        return sorted.get(n).box().lo(axis) != sorted.get(n - 1).box().lo(axis);
    }
}
