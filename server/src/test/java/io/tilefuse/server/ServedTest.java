package io.tilefuse.server;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;

/** Gives each class of tests one running server. */
abstract class ServedTest {
    static RunningServer http;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        http = new RunningServer(folder);
    }

    @AfterAll
    static void stop() {
        http.close();
    }
}
