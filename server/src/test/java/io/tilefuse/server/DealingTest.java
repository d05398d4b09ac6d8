package io.tilefuse.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tilefuse.server.http.Json;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol by which tiles are dealt. Real browsers speak it in {@code checks/console}. */
class DealingTest extends ServedTest {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    /** All its pixels are white. */
    private static final String WHITE = "select marray p in [0:999999,0:999999] values p[0] + p[1] >= 0";

    private static final int LEVEL = 12;

    /** A viewer, who hears of a tile as of a text with its column, its maker and its bytes. */
    private final class Visitor implements WebSocket.Listener, AutoCloseable {
        private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        private final StringBuilder text = new StringBuilder();
        private final ByteArrayOutputStream binary = new ByteArrayOutputStream();
        private final WebSocket socket = CLIENT.newWebSocketBuilder()
                .buildAsync(URI.create("ws://127.0.0.1:" + http.server.port() + "/shared/" + view + "/tiles"), this)
                .join();

        Visitor(String query) {
            say(Map.of("serial", 1, "level", LEVEL, "look", Map.of("query", query)));
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence piece, boolean last) {
            text.append(piece);
            if (last) {
                heard.add(text.toString());
                text.setLength(0);
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onBinary(WebSocket from, ByteBuffer piece, boolean last) {
            while (piece.hasRemaining()) {
                binary.write(piece.get());
            }
            if (last) {
                ByteBuffer tile = ByteBuffer.wrap(binary.toByteArray());
                byte[] bytes = Arrays.copyOfRange(tile.array(), 32, tile.limit());
                heard.add(Json.write(Map.of("tile", tile.getDouble(8), "maker", tile.getDouble(24), "bytes", bytes)));
                binary.reset();
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            heard.add(Json.write(Map.of("closed", status)));
            return null;
        }

        void say(Object message) {
            socket.sendText(message instanceof String json ? json : Json.write(message), true)
                    .join();
        }

        void want(int first, int count) {
            List<int[]> tiles = IntStream.range(first, first + count)
                    .mapToObj(n -> new int[] {n, 0})
                    .toList();
            say(Map.of("want", tiles, "drop", List.of()));
        }

        void answer(long job, int level) throws IOException {
            byte[] pixels = new byte[4 * 256 * 256];
            Arrays.fill(pixels, (byte) level);
            ByteArrayOutputStream message = new ByteArrayOutputStream();
            message.write(ByteBuffer.allocate(8).putDouble((double) job).array());
            try (DeflaterOutputStream out = new DeflaterOutputStream(message)) {
                out.write(pixels);
            }
            socket.sendBinary(ByteBuffer.wrap(message.toByteArray()), true).join();
        }

        /** The next message with any of these fields. */
        JsonNode next(String... fields) throws Exception {
            while (true) {
                JsonNode message = new ObjectMapper()
                        .readTree(Objects.requireNonNull(heard.poll(30, TimeUnit.SECONDS), fields[0]));
                if (Arrays.stream(fields).anyMatch(message::has)) {
                    return message;
                }
            }
        }

        /** Lends, and answers each job with one level in all bytes, until a certain message comes. */
        JsonNode lendUntil(int level, Predicate<JsonNode> end) throws Exception {
            say(Map.of("lend", 1));
            want(0, 200);
            for (int tiles = 0; ; ) {
                JsonNode message = next("job", "tile", "recall");
                if (end.test(message)) {
                    return message;
                } else if (message.has("job")) {
                    answer(message.get("job").asLong(), level);
                } else if (message.has("tile") && ++tiles % 200 == 0) {
                    want(tiles, 200);
                }
            }
        }

        @Override
        public void close() {
            socket.abort();
        }
    }

    private final String view = UUID.randomUUID().toString();

    private static byte[] png(int column) throws Exception {
        return http.send(http.request("/tiles/" + LEVEL + "/" + column + "/0.png?" + RunningServer.encoded(WHITE)))
                .bytes();
    }

    @Test
    void aTileIsComputedOnceAndIsTheServersOwn() throws Exception {
        try (Visitor first = new Visitor(WHITE);
                Visitor second = new Visitor(WHITE)) {
            for (Visitor visitor : List.of(first, second)) {
                visitor.want(7, 1);
                assertThat(visitor.next("tile").get("bytes").binaryValue()).isEqualTo(png(7));
            }
            second.say(Map.of("lend", 1));
            JsonNode devices;
            do {
                devices = first.next("devices").get("devices");
            } while (Collections.frequency(devices.findValuesAsText("standing"), "LENDING") < 2);
            assertThat(devices.get(0).get("tiles").asInt()).isOne();
        }
    }

    @Test
    void tilesAreNotCompressedTwice() throws Exception {
        String handshake = "GET /shared/" + view + "/tiles HTTP/1.1\r\nHost: 127.0.0.1:" + http.server.port()
                + "\r\nConnection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13"
                + "\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Extensions: permessage-deflate\r\n\r\n";
        try (Socket socket = new Socket("127.0.0.1", http.server.port())) {
            socket.getOutputStream().write(handshake.getBytes(ISO_8859_1));
            BufferedReader answer = new BufferedReader(new InputStreamReader(socket.getInputStream(), ISO_8859_1));
            assertThat(answer.lines().takeWhile(line -> !line.isEmpty()).toList())
                    .anyMatch(line -> line.startsWith("HTTP/1.1 101"))
                    .noneMatch(line -> line.contains("deflate"));
        }
    }

    @Test
    void aBrowsersTileIsPassedOnUntilOneProvesWrongAndNeverLeavesItsView() throws Exception {
        try (Visitor lender = new Visitor(WHITE);
                Visitor watcher = new Visitor(WHITE)) {
            int id = lender.next("you").get("you").asInt();
            int column = lender.lendUntil(255, message -> message.path("maker").asInt() == id)
                    .get("tile")
                    .asInt();
            watcher.want(column, 1);
            assertThat(watcher.next("tile").get("maker").asInt()).isEqualTo(id);
            assertThat(png(column)).startsWith(0x89, 'P', 'N', 'G');

            lender.say(Map.of("serial", 2, "level", LEVEL, "look", Map.of("query", WHITE + " + 0")));
            lender.lendUntil(254, message -> message.has("recall"));
            assertThat(watcher.next("recall").get("recall").asInt()).isEqualTo(id);
            watcher.want(column, 1);
            assertThat(watcher.next("tile").get("bytes").binaryValue()).isEqualTo(png(column));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "select 1",
                "drop collection c",
                "select a from \"/outside/*.nc\" as a",
                "select marray p in [0:999999,0:999999] values div(1, p[0] - 300) > 0"
            })
    void whatCannotBeDealtIsLeftToHttp(String query) throws Exception {
        try (Visitor visitor = new Visitor(query)) {
            visitor.want(1, 1);
            assertThat(visitor.next("undealt").get("undealt")).hasToString("[{\"column\":1,\"row\":0}]");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "{\"lend\": -1}", "{\"want\": [[1.5, 0]], \"drop\": []}", "tile"})
    void aMalformedMessageOrATileThatWasNotDealtEndsTheConnection(String message) throws Exception {
        try (Visitor visitor = new Visitor(WHITE)) {
            if (message.equals("tile")) {
                visitor.answer(1, 255);
            } else {
                visitor.say(message);
            }
            assertThat(visitor.next("closed").get("closed").asInt()).isEqualTo(1003);
        }
    }
}
