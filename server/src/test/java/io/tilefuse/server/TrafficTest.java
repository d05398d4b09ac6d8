package io.tilefuse.server;

import static io.tilefuse.server.RunningServer.await;
import static io.tilefuse.server.RunningServer.encoded;
import static io.tilefuse.server.RunningServer.query;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tilefuse.engine.Database;
import io.tilefuse.engine.Settings;
import io.tilefuse.protocol.ServerFile;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.users.Role;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How work that would go on for hours is stopped. */
class TrafficTest {
    static final String ENDLESS =
            "select add_cells(marray x in [0:2999999,0:2999999] values sin((double)(x[0] - x[1])))";
    private static final String HUGE = "select marray x in [0:99999,0:99999] values (long)(x[0] + x[1])";

    private static RunningServer http;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        http = new RunningServer(
                folder, Settings.defaults(), ServerSettings.defaults().withMaxRequests(2));
        http.addUser("admin", Role.READ_WRITE);
        http.addUser("analyst", Role.READ_ONLY);
        http.addUser("second", Role.READ_ONLY);
    }

    @AfterEach
    void nothingIsLeft() throws Exception {
        await(() -> http.database.runner().running().isEmpty() && http.metric("tilefuse_requests_open") == 0);
    }

    @AfterAll
    static void stop() {
        http.close();
    }

    @Test
    void aQueryIsListedAndCancelledByThoseWhoMay() throws Exception {
        try (Socket client = ask(http, ENDLESS, "&id=long.1")) {
            await(() -> listedFor("analyst").path(0).path("reservedBytes").asLong() > 0);
            JsonNode listed = listedFor("admin").get(0);
            assertThat(List.of("id", "user", "query", "state"))
                    .map(name -> listed.get(name).asText())
                    .containsExactly("long.1", "analyst", ENDLESS, "running");
            assertThat(listedFor("second")).isEmpty();
            assertThat(cancel("second", "long.1").status()).isEqualTo(404);
            assertThat(cancel("analyst", "long.1").status()).isEqualTo(200);
            assertThat(rest(client)).startsWith("HTTP/1.1 400").contains("X-Rasql-Error: 10050", "X-Rasql-Id: long.1");
        }
    }

    @Test
    void aClosedConnectionStopsAQueryThatHasSentNothing() throws Exception {
        long before = http.database.runner().load().cancelled();
        Socket client = ask(http, ENDLESS, "");
        await(() -> !http.database.runner().running().isEmpty());
        client.close();
        await(() -> http.database.runner().load().cancelled() > before);
    }

    @Test
    void aTimeLimitStopsIt() throws Exception {
        Answer answer = http.postAs("analyst", query(ENDLESS).field("timeout", "0.05"));
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.header("X-Rasql-Error")).isEqualTo("10051");
        for (String wrong : List.of("0", "-1", "NaN", "", "5s")) {
            assertThat(http.postAs("analyst", query("select 1").field("timeout", wrong))
                            .text())
                    .contains("number of seconds");
        }
    }

    @Test
    void aReaderWhoStallsHoldsUpNobodyAndCanBeCutOff() throws Exception {
        try (Socket client = ask(http, HUGE, "&id=stalled")) {
            assertThat(new String(client.getInputStream().readNBytes(12), ISO_8859_1))
                    .isEqualTo("HTTP/1.1 200");
            assertThat(http.postAs("second", query("select 7")).text()).isEqualTo("7\n");
            cancel("admin", "stalled");
            await(() -> http.database.runner().running().isEmpty());
            assertThatIOException().isThrownBy(() -> rest(client));
        }
    }

    @Test
    void clientsThatStallCannotTakeEverySeat() throws Exception {
        try (Socket upload = new Socket("127.0.0.1", http.server.port())) {
            upload.getOutputStream()
                    .write(("POST /rasdaman/rasql HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\nAuthorization: "
                                    + RunningServer.basic("analyst")
                                    + "\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\nquery=sel")
                            .getBytes(ISO_8859_1));
            await(() -> http.metric("tilefuse_requests_open") == 1);
            try (Socket download = ask(http, HUGE, "")) {
                assertThat(download.getInputStream().read()).isEqualTo('H');
                await(() -> http.postAs("second", query("select 7")).status() == 200);
                assertThatIOException().isThrownBy(() -> rest(upload));
                download.getInputStream().skipNBytes(20 << 20);
            }
        }
    }

    @Test
    @SuppressWarnings("try") // The connections work by being open.
    void aFullServerRefusesWorkButCanStillBeManaged() throws Exception {
        try (Socket first = ask(http, ENDLESS, "&id=both");
                Socket second = ask(http, ENDLESS, "&id=both")) {
            await(() -> listedFor("admin").size() == 2);
            Answer refused = http.postAs("second", query("select 1"));
            assertThat(refused.status()).isEqualTo(503);
            assertThat(refused.header("Retry-After")).isEqualTo("1");
            assertThat(refused.text()).contains("--max-requests");
            assertThat(http.send(http.request("/health")).status()).isEqualTo(200);
            assertThat(cancel("admin", "both").text()).isEqualTo("cancelled 2\n");
        }
    }

    @Test
    void aRequestSentBehindALongOneIsNotMistakenForAHangUp() throws Exception {
        String head = "GET /rasdaman/rasql?timeout=0.7&" + encoded(ENDLESS)
                + " HTTP/1.1\r\nHost: localhost\r\nAuthorization: " + RunningServer.basic("analyst") + "\r\n\r\n";
        try (Socket client = new Socket("127.0.0.1", http.server.port())) {
            client.getOutputStream().write(head.getBytes(ISO_8859_1));
            await(() -> !http.database.runner().running().isEmpty());
            client.getOutputStream()
                    .write("GET /health HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".getBytes(ISO_8859_1));
            assertThat(rest(client)).contains("error 10051").doesNotContain("HTTP/1.1 404", "HTTP/1.1 405");
        }
    }

    @Test
    void stoppingCancelsWhatOutlastsItsPatienceAndRollsBack(@TempDir Path folder) throws Exception {
        RunningServer own = new RunningServer(
                folder, Settings.defaults(), ServerSettings.defaults().withStopTimeout(Duration.ofMillis(50)));
        own.server.announceIn(folder);
        own.post(query("create collection c GreySet")
                .field("transaction", own.post("begin").header("X-Rasql-Transaction")));
        try (Socket client = ask(own, ENDLESS, "");
                Database database = own.database) {
            await(() -> !database.runner().running().isEmpty());
            own.server.close();
            assertThat(rest(client)).startsWith("HTTP/1.1 503").contains("the server is stopping");
            assertThat(ServerFile.read(folder)).isEmpty();
            database.execute("create collection c GreySet").close();
        }
    }

    private static Socket ask(RunningServer server, String query, String parameters) throws IOException {
        Socket client = new Socket("127.0.0.1", server.server.port());
        client.setSoTimeout(60_000);
        String head = "GET /rasdaman/rasql?" + encoded(query) + parameters
                + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nAuthorization: "
                + RunningServer.basic("analyst")
                + "\r\n\r\n";
        client.getOutputStream().write(head.getBytes(ISO_8859_1));
        return client;
    }

    private static String rest(Socket client) throws IOException {
        return new String(client.getInputStream().readAllBytes(), ISO_8859_1);
    }

    private static JsonNode listedFor(String user) throws Exception {
        return new ObjectMapper()
                .readTree(http.send(RunningServer.as(user, http.request("/queries")))
                        .text());
    }

    private static Answer cancel(String user, String id) throws Exception {
        return http.send(RunningServer.as(user, http.request("/queries/" + id).DELETE()));
    }
}
