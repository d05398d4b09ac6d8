package io.tilefuse.benchmarks.rig;

import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * What a benchmark is given.
 *
 * @param quick whether to run small and briefly, which shows only that the benchmark works
 * @param folder an empty folder, which the caller removes
 * @param launcher the {@code rasql} command
 */
public record BenchmarkSetup(boolean quick, Path folder, Path launcher) {
    public int size(int full, int small) {
        return quick ? small : full;
    }

    public Clock clock() {
        return Clock.of(quick);
    }

    /** Opens the database of this name, or creates it. It caches no results, so a repeated query is computed again. */
    public EmbeddedDatabase open(String name, Settings settings) {
        return openReusing(name, settings.withReuseBytes(0));
    }

    public EmbeddedDatabase openReusing(String name, Settings settings) {
        return new EmbeddedDatabase(Database.open(folder.resolve(name), settings));
    }

    public EmbeddedDatabase open(String name) {
        return open(name, Settings.defaults());
    }

    /** Starts a fresh server on the database of this name. */
    public ServerProcess serve(String name) throws IOException {
        return serve(name, "");
    }

    public ServerProcess serve(String name, String javaOptions) throws IOException {
        return ServerProcess.start(launcher, folder.resolve(name), javaOptions);
    }

    /** Deletes the database of this name, which is not open. */
    public void delete(String name) throws IOException {
        try (Stream<Path> paths = Files.walk(folder.resolve(name))) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }
}
