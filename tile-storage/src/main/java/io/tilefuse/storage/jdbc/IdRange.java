package io.tilefuse.storage.jdbc;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Consecutive ids of tiles and pages, both ends included. */
public record IdRange(long first, long last) {
    boolean contains(long id) {
        return first <= id && id <= last;
    }

    /** The fewest ranges that hold just these ids. */
    static List<IdRange> covering(LongStream ids) {
        long[] sorted = ids.sorted().toArray();
        List<IdRange> ranges = new ArrayList<>();
        int start = 0;
        for (int n = 1; n <= sorted.length; n++) {
            if (n == sorted.length || sorted[n] > sorted[n - 1] + 1) {
                ranges.add(new IdRange(sorted[start], sorted[n - 1]));
                start = n;
            }
        }
        return ranges;
    }
}
