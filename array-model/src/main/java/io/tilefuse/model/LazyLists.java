package io.tilefuse.model;

import java.util.AbstractList;
import java.util.List;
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
}
