package io.tilefuse.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each decoding of a chunk is a request to a server here. The stores are ten times as large as a query's memory. */
class ChunksDecodedTest {
    private static final Map<String, Map<String, byte[]>> STORES = Map.of(
            "maps", ZarrSeries.of(IntStream.range(0, 300), 128, 5, 128, 128).array(),
            "series", ZarrSeries.of(IntStream.range(0, 300), 128, 300, 16, 32).array());

    private static final Map<String, Integer> REQUESTS = new ConcurrentHashMap<>();

    private static HttpServer server;

    @TempDir
    Path folder;

    @BeforeAll
    static void serve() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            byte[] body = STORES.getOrDefault(path.replaceAll("^/|\\.zarr.*", ""), Map.of())
                    .get(path.substring(path.lastIndexOf('/') + 1));
            boolean sent = body != null && exchange.getRequestMethod().equals("GET");
            if (sent && path.matches(".*/\\d[\\d.]*")) {
                REQUESTS.merge(path, 1, Integer::sum);
            }
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(body == null ? 404 : 200, sent ? 0 : -1);
            try (exchange) {
                if (body != null && sent) {
                    exchange.getResponseBody().write(body);
                }
            }
        });
        server.start();
    }

    @AfterAll
    static void stop() {
        server.stop(0);
    }

    private String ask(String query) {
        String base = "http://127.0.0.1:" + server.getAddress().getPort();
        REQUESTS.clear();
        try (Fixture fixture =
                new Fixture(folder, Settings.defaults().withThreads(3).withQueryBytes(2 << 20))) {
            return fixture.ask(Request.of("select " + query + " from \"" + base + "/maps.zarr\" as m, \"" + base
                            + "/series.zarr\" as s")
                    .withFileAccess(FileAccess.none().withUrls(List.of(base + "/"))));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            max_cells(avg_cells(m along time))                      | 149754 | 60
            max_cells(percentile_cells(m, 50 along time))           | 149754 | 60
            max_cells(m - avg_cells(m))                             | 149627 | 60
            count_cells(m != s)                                     | 0      | 92
            add_cells(s[*:*,1,2])                                   | 44850900 | 1
            add_cells(m[7:11,1,2])                                  | 45015  | 2
            """)
    void aQueryDecodesTheChunksThatItNeedsOnce(String query, double answer, int chunks) {
        assertThat(Double.parseDouble(ask(query))).isEqualTo(answer);
        assertThat(REQUESTS.values()).hasSize(chunks).containsOnly(1);
    }

    @Test
    void aStencilWithoutMemoryForItsEdgesDecodesNoChunkThreeTimes() {
        assertThat(ask("count_cells(m[1:299,*:*,*:*] - m[0:298,*:*,*:*] = 1000)"))
                .isEqualTo("4898816");
        assertThat(REQUESTS.values()).hasSize(60).isSubsetOf(1, 2);
    }

    @Test
    void seriesLeaveAsMapsWithEachChunkDecodedOnce() {
        ByteBuffer cells =
                ByteBuffer.wrap(ask("s").getBytes(StandardCharsets.ISO_8859_1)).order(ByteOrder.LITTLE_ENDIAN);

        assertThat(IntStream.range(0, 300 * 128 * 128)
                        .filter(n -> cells.getFloat() != (float) (1000 * (n >> 14) + (n >> 7) % 128 + n % 128))
                        .count())
                .isZero();
        assertThat(REQUESTS.values()).hasSize(32).containsOnly(1);
    }
}
