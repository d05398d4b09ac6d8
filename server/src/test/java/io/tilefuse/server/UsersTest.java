package io.tilefuse.server;

import static io.tilefuse.server.RunningServer.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.engine.Database;
import io.tilefuse.protocol.ServerFile;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.http.BodyLimits;
import io.tilefuse.server.http.Refusal;
import io.tilefuse.server.http.Route;
import io.tilefuse.server.users.Account;
import io.tilefuse.server.users.Authenticator;
import io.tilefuse.server.users.BrowserSessions;
import io.tilefuse.server.users.FailedLogins;
import io.tilefuse.server.users.Logins;
import io.tilefuse.server.users.PasswordHash;
import io.tilefuse.server.users.Role;
import io.tilefuse.server.users.Users;
import java.net.InetAddress;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UsersTest extends ServedTest {
    @BeforeAll
    static void addUsers() {
        http.addUser("writer", Role.READ_WRITE);
        http.addUser("reader", Role.READ_ONLY);
    }

    @Test
    void credentialsComeByBasicOrAsParameters() throws Exception {
        assertThat(http.postAs("reader", query("select 1")).text()).isEqualTo("1\n");
        assertThat(http.post(query("select 2").field("username", "reader").field("password", RunningServer.PASSWORD))
                        .text())
                .isEqualTo("2\n");
        assertThat(http.send(http.request("/rasdaman/rasql?query=select+3&username=reader&password=s%C3%A9%3Asame"))
                        .text())
                .isEqualTo("3\n");
    }

    @Test
    void withoutThemOnlyWhatHoldsNoDataAnswers() throws Exception {
        for (Route route : http.server.routes()) {
            Answer answer = http.send(
                    http.request(route.path().replace("{file}", "main.js").replaceAll("\\{\\w+}|<\\w+>", "x"))
                            .method(route.method().name(), HttpRequest.BodyPublishers.noBody()));
            boolean open = Set.of("/health", "/openapi.json", "/words", "/", "/console/{file}", "/manual/<page>")
                            .contains(route.path())
                    || route.toString().startsWith("OPTIONS");
            int usual = route.path().startsWith("/manual") ? 404 : 200;
            assertThat(answer.status()).as("%s", route).isEqualTo(open ? usual : 401);
            assertThat(answer.header("WWW-Authenticate").startsWith("Basic")).isEqualTo(!open);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Basic", "Basic !!", "Basic cmVhZGVy", "Basic cmVhZGVyOg==", "Bearer", "Bearer x", "Digest x"})
    void malformedCredentialsAreRefused(String header) throws Exception {
        assertThat(http.send(http.get("select 1").header("Authorization", header))
                        .status())
                .isEqualTo(401);
    }

    @Test
    void aReadOnlyUserCannotWrite() throws Exception {
        Answer refused = http.postAs("reader", query("create collection c GreySet"));
        assertThat(refused.status()).isEqualTo(403);
        assertThat(refused.header("X-Rasql-Error")).isEqualTo("803");
        assertThat(http.postAs("writer", query("create collection c GreySet")).status())
                .isEqualTo(200);
    }

    @Test
    void aLargeBodyNeedsItsPasswordFirst() throws Exception {
        byte[] file = new byte[3 * BodyLimits.BUFFER_BYTES];
        Answer late = http.post(query("select sdom($1)")
                .file(file)
                .field("username", "reader")
                .field("password", RunningServer.PASSWORD));
        assertThat(late.status()).isEqualTo(401);
        assertThat(late.text()).contains("ahead of");
        assertThat(http.post(query("select sdom($1)")
                                .field("username", "reader")
                                .field("password", RunningServer.PASSWORD)
                                .file(file))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aChangedAccountHoldsAtOnce() throws Exception {
        Users users = new Users(http.database);
        http.addUser("leaver", Role.READ_WRITE);
        assertThat(http.postAs("leaver", query("select 1")).status()).isEqualTo(200);
        users.add(new Account("leaver", Role.READ_WRITE, PasswordHash.of("another", 1)), true);
        assertThat(http.postAs("leaver", query("select 1")).status()).isEqualTo(401);
        http.addUser("leaver", Role.READ_WRITE);
        assertThat(http.postAs("leaver", query("select 1")).status()).isEqualTo(200);
        users.remove("leaver");
        assertThat(http.postAs("leaver", query("select 1")).status()).isEqualTo(401);
    }

    @Test
    void afterTenFailuresEvenTheRightPasswordWaits() throws Exception {
        http.addUser("guessed", Role.READ_ONLY);
        assertThat(http.postAs("guessed", query("select 1")).status()).isEqualTo(200);
        for (int n = 0; n < 10; n++) {
            assertThat(http.post(query("select 1").field("username", "guessed").field("password", "try " + n))
                            .status())
                    .isEqualTo(401);
        }
        Answer answer = http.postAs("guessed", query("select 1"));
        assertThat(answer.status()).isEqualTo(429);
        assertThat(Integer.parseInt(answer.header("Retry-After"))).isBetween(1, 60);
        assertThat(http.postAs("reader", query("select 1")).status()).isEqualTo(200);
    }

    @Test
    void failuresCountForOneAddressAndOneMinute() throws Exception {
        AtomicLong clock = new AtomicLong();
        FailedLogins failures = new FailedLogins(1, clock::get);
        InetAddress client = InetAddress.getByName("127.0.0.2");
        for (int n = 0; n < 10; n++) {
            failures.requireFewFrom(client);
            failures.count("user" + n, client);
        }
        assertThatThrownBy(() -> failures.requireFewFor("user0", client)).hasMessageContaining("in 60 s");
        assertThatThrownBy(() -> failures.requireFewFrom(client)).isInstanceOf(Refusal.class);
        failures.requireFewFor("user0", InetAddress.getByName("127.0.0.3"));
        clock.set(TimeUnit.SECONDS.toNanos(61));
        failures.requireFewFor("user0", client);
    }

    @Test
    void onlyTheTokenManagesUsers(@TempDir Path folder) throws Exception {
        http.server.announceIn(folder);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("tilefuse.server"))))
                .isEqualTo("rw-------");
        String bearer = "Bearer " + ServerFile.read(folder).orElseThrow().token();
        assertThat(http.send(http.request("/users").header("Authorization", bearer))
                        .text())
                .contains("reader\tread-only\n", "writer\tread-write\n");
        assertThat(http.send(RunningServer.as("writer", http.request("/users"))).status())
                .isEqualTo(403);
    }

    @Test
    void aServerThatOthersCanReachStaysShutWithoutUsers(@TempDir Path folder) {
        try (Database empty = Database.open(folder)) {
            Users none = new Users(empty);
            Logins logins = new Logins(none, new FailedLogins(1, System::nanoTime));
            BrowserSessions sessions = new BrowserSessions(none, System::nanoTime);
            InetAddress client = InetAddress.getLoopbackAddress();
            assertThat(new Authenticator(none, logins, sessions, "token", true).byHeader(null, client))
                    .isPresent();
            assertThat(new Authenticator(none, logins, sessions, "token", false).byHeader(null, client))
                    .isEmpty();
        }
    }

    @Test
    void passwordsAreSaltedAndNeverStored() {
        assertThat(http.database.administration().registry().values())
                .doesNotHaveDuplicates()
                .noneMatch(entry -> entry.contains(RunningServer.PASSWORD));
        assertThat(PasswordHash.of("s\u00e9same", 2).matches("se\u0301same")).isTrue();
    }
}
