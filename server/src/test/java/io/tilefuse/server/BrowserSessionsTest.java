package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.http.Json;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.BrowserSessions;
import io.tilefuse.server.users.BrowserSessions.Secrets;
import io.tilefuse.server.users.Role;
import io.tilefuse.server.users.Users;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class BrowserSessionsTest extends ServedTest {
    @BeforeAll
    static void addUser() {
        http.addUser("reader", Role.READ_ONLY);
    }

    private static HttpRequest.Builder loggingIn() {
        return http.request("/session?session=none").POST(HttpRequest.BodyPublishers.noBody());
    }

    private static Secrets logIn(String user) throws Exception {
        Answer answer = http.send(RunningServer.as(user, loggingIn()));
        String cookie = answer.header("Set-Cookie");
        assertThat(cookie).endsWith("; HttpOnly; SameSite=Strict");
        return new Secrets(
                cookie.substring(0, cookie.indexOf(';')),
                Json.read(answer.text(), JsonNode.class).get("key").asText());
    }

    private static HttpRequest.Builder showing(Secrets secrets) {
        return http.request("/session?session=" + secrets.key()).header("Cookie", secrets.cookie());
    }

    private static int status(HttpRequest.Builder request) throws Exception {
        return http.send(request).status();
    }

    @Test
    void aSessionNeedsItsCookieAndItsKeyAndOurOwnOrigin() throws Exception {
        Secrets secrets = logIn("reader");
        assertThat(http.send(showing(secrets)).text()).contains("\"reader\"", "\"read-only\"");
        assertThat(status(http.request("/session").header("Cookie", secrets.cookie())))
                .isEqualTo(401);
        assertThat(status(http.request("/session?session=" + secrets.key()))).isEqualTo(401);
        assertThat(status(showing(new Secrets(secrets.cookie(), logIn("reader").key()))))
                .isEqualTo(401);
        assertThat(status(showing(secrets).header("Origin", "https://page.example")))
                .isEqualTo(403);
        assertThat(status(RunningServer.as("reader", loggingIn()).header("Origin", "https://page.example")))
                .isEqualTo(403);
    }

    @Test
    void theConsoleIsNeverChallengedForBasicNorLetInByIt() throws Exception {
        for (HttpRequest.Builder request :
                List.of(loggingIn(), RunningServer.as("reader", http.request("/collections?session=none")))) {
            Answer answer = http.send(request);
            assertThat(answer.status()).isEqualTo(401);
            assertThat(answer.header("WWW-Authenticate")).startsWith("Session");
        }
    }

    @Test
    void aSessionEndsAtLogOutAndWithItsUser() throws Exception {
        http.addUser("leaver", Role.READ_WRITE);
        Secrets first = logIn("leaver");
        Secrets second = logIn("leaver");
        assertThat(http.send(showing(first).DELETE()).header("Set-Cookie")).contains("Max-Age=0");
        assertThat(status(showing(first))).isEqualTo(401);
        assertThat(status(showing(second))).isEqualTo(200);
        new Users(http.database).remove("leaver");
        assertThat(status(showing(second))).isEqualTo(401);
    }

    @Test
    void sessionsAreLimitedInNumberAndAge() {
        Users users = new Users(http.database);
        Account account = users.find("reader").orElseThrow();
        AtomicLong nanos = new AtomicLong();
        BrowserSessions sessions = new BrowserSessions(users, nanos::get);
        List<Secrets> opened =
                Stream.generate(() -> sessions.open(account)).limit(33).toList();
        assertThat(sessions.find(opened.get(0))).isEmpty();
        assertThat(sessions.find(opened.get(1))).contains(account);
        nanos.set(Duration.ofDays(7).toNanos());
        assertThat(sessions.find(opened.get(32))).isEmpty();
    }
}
