package io.tilefuse.model;

import io.tilefuse.api.ErrorCode;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;

/** Lists that take no memory, for the boxes and tiles of arrays that have billions. */
public final class LazyLists {
    private LazyLists() {}

    /** Each item is mapped anew whenever it is asked for. */
    public static <T, R> List<R> mapped(List<T> items, Function<T, R> mapping) {
        return new AbstractList<>() {
            @Override
            public R get(int n) {
                return mapping.apply(items.get(n));
            }

            @Override
            public int size() {
                return items.size();
            }
        };
    }

    /** The items of each list in turn, of which there may be 2^31 in all. */
    public static <T> List<T> joined(List<List<T>> lists) {
        if (lists.size() == 1) {
            return lists.get(0);
        }
        List<List<T>> filled = lists.stream().filter(list -> !list.isEmpty()).toList();
        long[] starts = new long[filled.size() + 1];
        for (int n = 0; n < filled.size(); n++) {
            starts[n + 1] = starts[n] + filled.get(n).size();
        }
        if (starts[filled.size()] > Integer.MAX_VALUE) {
            throw ErrorCode.LIMIT_EXCEEDED.error("the region falls into more than 2^31 tiles");
        }
        return new AbstractList<>() {
            @Override
            public T get(int n) {
                int found = Arrays.binarySearch(starts, Objects.checkIndex(n, size()));
                int list = found >= 0 ? found : -found - 2;
                return filled.get(list).get((int) (n - starts[list]));
            }

            @Override
            public int size() {
                return (int) starts[filled.size()];
            }
        };
    }
}
