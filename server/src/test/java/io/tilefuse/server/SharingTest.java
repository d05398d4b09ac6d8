package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.tilefuse.engine.Settings;
import io.tilefuse.server.users.Role;
import io.tilefuse.server.users.Users;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SharingTest extends ServedTest {
    private static final HttpClient CLIENT = HttpClient.newHttpClient();

    /** A connection to a view, and all that it has heard. The last thing is the reason why it was closed. */
    private static final class Browser implements WebSocket.Listener, AutoCloseable {
        private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
        private final StringBuilder pieces = new StringBuilder();
        private final WebSocket socket;

        Browser(RunningServer server, String view, String... headers) {
            WebSocket.Builder builder = CLIENT.newWebSocketBuilder();
            for (int n = 0; n < headers.length; n += 2) {
                builder.header(headers[n], headers[n + 1]);
            }
            socket = builder.buildAsync(URI.create("ws://127.0.0.1:" + server.server.port() + "/shared/" + view), this)
                    .join();
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence text, boolean last) {
            pieces.append(text);
            if (last) {
                heard.add(pieces.toString());
                pieces.setLength(0);
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int status, String reason) {
            heard.add("closed " + status + " " + reason);
            return null;
        }

        /** The server may have hung up, which the test then hears of. */
        void say(String json) {
            socket.sendText(json.replace('\'', '"'), true)
                    .exceptionally(closed -> socket)
                    .join();
        }

        String next(String holding) throws InterruptedException {
            while (true) {
                String message = Objects.requireNonNull(heard.poll(30, TimeUnit.SECONDS), "never heard " + holding)
                        .replace('"', '\'');
                if (message.contains(holding)) {
                    return message;
                }
            }
        }

        @Override
        public void close() {
            socket.abort();
        }
    }

    private final String view = UUID.randomUUID().toString();

    @Test
    void changesReachEveryoneAndOutlastThem() throws Exception {
        try (Browser first = new Browser(http, view);
                Browser second = new Browser(http, view);
                Browser other = new Browser(http, view + "2")) {
            second.next("you");
            first.say("{'view': {'query': 'select 1', 'slice': [1]}, 'pointer': [2, 3.5]}");
            assertThat(second.next("pointer':[2")).contains("[2,3.5]");
            second.say("{'view': {'slice': [4]}}");
            assertThat(first.next("[4]")).isEqualTo(second.next("[4]"));
            other.say("{'view': {'slice': [9]}}");
            assertThat(other.next("from")).contains("[9]");
        }
        try (Browser late = new Browser(http, view)) {
            assertThat(late.next("you")).contains("{'query':'select 1','slice':[4]}");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "[]",
                "{",
                "{'view': {'admin': 'yes'}}",
                "{'view': {'query': 1}}",
                "{'view': {'slice': ['a']}}",
                "{'pointer': [1e999]}",
                "{'pointer': null}"
            })
    void aMalformedMessageEndsTheConnection(String message) throws Exception {
        try (Browser browser = new Browser(http, view)) {
            browser.say(message);
            assertThat(browser.next("closed")).startsWith("closed 1003");
        }
    }

    @Test
    void sizeAndRateAreLimited() throws Exception {
        try (Browser wordy = new Browser(http, view);
                Browser hasty = new Browser(http, view + "2")) {
            wordy.say("{'view': {'query': '" + "x".repeat(65_536) + "'}}");
            assertThat(wordy.next("closed")).startsWith("closed 1009");
            for (int n = 0; n < 20; n++) {
                hasty.say("{'pointer': []}" + " ".repeat(60_000));
            }
            assertThat(hasty.next("closed")).startsWith("closed 1008 Too many");
        }
    }

    @Test
    void aViewHoldsThirtyTwo() throws Exception {
        List<Browser> crowd = new ArrayList<>();
        for (int n = 0; n < 32; n++) {
            crowd.add(new Browser(http, view));
            crowd.get(n).next("you");
        }
        try (Browser late = new Browser(http, view)) {
            assertThat(late.next("closed")).startsWith("closed 1013 This view has 32");
        }
        crowd.forEach(Browser::close);
    }

    @Test
    void theHandshakePassesTheGate(@TempDir Path folder) throws Exception {
        ServerSettings settings = ServerSettings.defaults().withAllowedOrigins(List.of("https://maps.example"));
        try (RunningServer guarded = new RunningServer(folder, Settings.defaults(), settings)) {
            guarded.addUser("reader", Role.READ_ONLY);
            String reader = RunningServer.basic("reader");
            assertThat(refusal(guarded, view)).isEqualTo(401);
            assertThat(refusal(guarded, view, "Authorization", RunningServer.basic("stranger")))
                    .isEqualTo(401);
            assertThat(refusal(guarded, view, "Authorization", reader, "Origin", "https://page.example"))
                    .isEqualTo(403);
            assertThat(refusal(guarded, view, "Authorization", reader, "Origin", "https://maps.example"))
                    .isEqualTo(403);
            assertThat(refusal(guarded, "short", "Authorization", reader)).isEqualTo(400);
            assertThat(guarded.exchange("GET /shared/" + view
                            + " HTTP/1.1\r\nHost: page.example\r\nSec-WebSocket-Version: 13\r\nAuthorization: "
                            + reader))
                    .startsWith("HTTP/1.1 403");
            try (Browser browser = new Browser(guarded, view, "Authorization", reader)) {
                assertThat(browser.next("members")).contains("'name':'reader'");
                new Users(guarded.database).remove("reader");
                assertThat(browser.next("closed")).startsWith("closed 1008 The users have changed");
            }
        }
    }

    @Test
    void joinsAreLimited(@TempDir Path folder) throws Exception {
        try (RunningServer own = new RunningServer(folder, Settings.defaults(), ServerSettings.defaults())) {
            int[] joined = {0};
            CompletionException failure = catchThrowableOfType(CompletionException.class, () -> {
                for (; joined[0] < 2000; joined[0]++) {
                    new Browser(own, view).close();
                }
            });
            assertThat(((WebSocketHandshakeException) failure.getCause())
                            .getResponse()
                            .statusCode())
                    .isEqualTo(429);
            assertThat(joined[0]).isGreaterThanOrEqualTo(128);
        }
    }

    private static int refusal(RunningServer server, String view, String... headers) {
        CompletionException failure =
                catchThrowableOfType(CompletionException.class, () -> new Browser(server, view, headers).close());
        return ((WebSocketHandshakeException) failure.getCause()).getResponse().statusCode();
    }
}
