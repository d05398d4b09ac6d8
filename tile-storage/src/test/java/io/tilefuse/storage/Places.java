package io.tilefuse.storage;

import java.nio.file.Path;

/** Where a test's database is: in its folder, or in schemas named after that if {@link #PROPERTY} has a URL. */
final class Places {
    static final String PROPERTY = "tilefuse.postgres";
    static final int STORES = 3;

    private Places() {}

    static boolean inPostgres() {
        return System.getProperty(PROPERTY) != null;
    }

    static Location of(Path folder) {
        return inPostgres() ? store(folder, 0) : Location.of(folder);
    }

    static Location store(Path folder, int number) {
        String name = folder.getFileName().toString().replaceAll("\\W", "");
        return Location.parse(System.getProperty(PROPERTY) + "&currentSchema=" + name + "_" + number);
    }
}
