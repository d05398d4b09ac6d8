package io.tilefuse.storage;

import io.tilefuse.storage.location.Location;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.stream.IntStream;

/** A test's stores in the PostgreSQL whose URL is in {@link #PROPERTY}. They are named after the test's folder. */
final class Schemas {
    static final String PROPERTY = "tilefuse.postgres";
    private static final int STORES = 3;

    private Schemas() {}

    static Location store(Path folder, int number) {
        return Location.parse(System.getProperty(PROPERTY) + "&currentSchema=" + prefix(folder) + number);
    }

    /** A store's schema has this name, and then its number. */
    static String prefix(Path folder) {
        return folder.getFileName().toString().replaceAll("\\W", "") + "_";
    }

    static Store open(Path folder, long cacheBytes) {
        return Store.open(store(folder, 0), cacheBytes, Duration.ZERO);
    }

    /** A new database over three stores. */
    static Store create(Path folder, long cacheBytes) {
        Store store = open(folder, cacheBytes);
        IntStream.range(1, STORES).forEach(number -> store.addStore(store(folder, number)));
        return store;
    }

    /** The rows of tiles in those three. */
    static long tiles(Path folder) throws SQLException {
        long rows = 0;
        for (int number = 0; number < STORES; number++) {
            rows += CellSamples.rows(store(folder, number), "tiles");
        }
        return rows;
    }
}
