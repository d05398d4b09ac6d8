package io.tilefuse.storage.jdbc;

import java.util.List;

/** The databases that hold tiles, by number. The first also holds the catalog and the index. None is ever taken away. */
public interface Stores extends AutoCloseable {
    List<? extends Backend> all();

    default Backend catalog() {
        return all().get(0);
    }

    /** Learns of the stores that have been added since. */
    void reload();

    @Override
    default void close() {
        all().forEach(Backend::close);
    }

    static Stores only(Backend backend) {
        List<Backend> all = List.of(backend);
        return new Stores() {
            @Override
            public List<Backend> all() {
                return all;
            }

            @Override
            public void reload() {}
        };
    }
}
