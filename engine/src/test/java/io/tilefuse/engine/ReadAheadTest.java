package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A store behind a server that answers for no chunk until many requests wait at once. */
class ReadAheadTest {
    private static final int AT_ONCE = 16;

    private final CountDownLatch crowd = new CountDownLatch(AT_ONCE);
    private final List<String> chunks = new CopyOnWriteArrayList<>();
    private final ExecutorService handlers = Executors.newCachedThreadPool();
    private HttpServer server;
    private Fixture files;

    @BeforeEach
    void serve(@TempDir Path folder) throws IOException {
        new WeatherStores(folder, 64).write(1, 0);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> answer(folder, exchange));
        server.setExecutor(handlers);
        server.start();
        files = new Fixture(Database.ofFiles(Settings.defaults().withThreads(1)));
    }

    private void answer(Path folder, HttpExchange exchange) throws IOException {
        try (exchange) {
            String key = exchange.getRequestURI().getPath().substring(1);
            Path file = folder.resolve(key);
            if (!Files.isRegularFile(file)) {
                exchange.sendResponseHeaders(404, -1);
            } else if (key.matches(".*/\\d\\.\\d\\.\\d") && !joinsCrowd(key)) {
                exchange.sendResponseHeaders(403, -1);
            } else {
                exchange.sendResponseHeaders(200, Files.size(file));
                Files.copy(file, exchange.getResponseBody());
            }
        }
    }

    private boolean joinsCrowd(String key) {
        chunks.add(key);
        crowd.countDown();
        try {
            return crowd.await(20, TimeUnit.SECONDS);
        } catch (InterruptedException stopped) {
            return false;
        }
    }

    @AfterEach
    void stop() {
        files.close();
        server.stop(0);
        handlers.shutdownNow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_cells(w.rain)                                                        | 511 | 64
            max_cells(w.rain[0, 0:255, 0:255])                                       | 255 | 16
            max_cells(scale(w.rain[0, 0:319, 0:319], [0:99, 0:99])) > 300            | t   | 25
            max_cells(clip(w.rain[0, *:*, *:*], polygon((0 0, 0 500, 120 500, 120 0)))) | 120 | 16
            """)
    void oneThreadHasManyChunksOnTheirWayAndEachOnlyOnce(String expression, String answer, int needed) {
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/day1.zarr";
        assertThat(files.ask("select " + expression + " from " + WeatherStores.bothVariablesOf(url) + " as w"))
                .isEqualTo(answer);
        assertThat(chunks).doesNotHaveDuplicates().hasSize(needed);
    }
}
