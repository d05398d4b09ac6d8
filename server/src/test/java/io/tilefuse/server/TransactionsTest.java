package io.tilefuse.server;

import static io.tilefuse.server.RunningServer.query;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.engine.Settings;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.users.Role;
import io.tilefuse.storage.location.Location;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs on a folder, and again if the property {@code tilefuse.postgres} has a URL. */
@ParameterizedClass
@MethodSource("baseSystems")
class TransactionsTest {
    private static RunningServer http;

    @Parameter
    String dbms;

    static List<String> baseSystems() {
        return System.getProperty("tilefuse.postgres") == null ? List.of("H2") : List.of("H2", "PostgreSQL");
    }

    @BeforeParameterizedClassInvocation
    static void start(String dbms, @TempDir Path folder) throws Exception {
        Location location = dbms.equals("H2")
                ? Location.of(folder.resolve("db"))
                : Location.parse(System.getProperty("tilefuse.postgres") + "&currentSchema=served" + System.nanoTime());
        http = new RunningServer(folder, location, Settings.defaults(), ServerSettings.defaults());
        fill();
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        http.close();
    }

    private static final String HEADER = "X-Rasql-Transaction";

    private static void fill() throws Exception {
        http.addUser("analyst", Role.READ_WRITE);
        http.addUser("second", Role.READ_WRITE);
        http.postAs("analyst", query("create collection c LongSet1"));
        http.postAs("analyst", query("insert into c values <[0:0] 0>"));
    }

    @Test
    void writesShowAtCommit() throws Exception {
        String id = begin();
        assertThat(in(id, set(11)).header(HEADER)).isEqualTo(id);
        assertThat(in(id, "select c[0] from c").text()).isEqualTo("11\n");
        assertThat(committed()).isNotEqualTo("11\n");
        assertThat(in(id, "commit").header(HEADER)).isEqualTo("(none)");
        assertThat(committed()).isEqualTo("11\n");

        assertThat(in(id, set(12)).header("X-Rasql-Error")).isEqualTo("10042");
        assertThat(committed()).isEqualTo("11\n");
    }

    @Test
    void theSecondWriterGets409() throws Exception {
        String first = begin();
        String second = begin();
        in(first, set(21));
        in(second, set(22));
        assertThat(in(first, "commit").status()).isEqualTo(200);
        Answer conflict = in(second, "commit");
        assertThat(conflict.status()).isEqualTo(409);
        assertThat(conflict.header(HEADER)).isEqualTo("(none)");
        assertThat(committed()).isEqualTo("21\n");
    }

    @Test
    void aMistakeLeavesTheTransactionOpen() throws Exception {
        String id = begin();
        assertThat(in(id, "selct").header(HEADER)).isEqualTo(id);
        assertThat(http.postAs(
                                "analyst",
                                query("select 1").field("transaction", id).field("timeout", "soon"))
                        .header(HEADER))
                .isEqualTo(id);
        assertThat(in(id, "rollback").status()).isEqualTo(200);
    }

    @Test
    void neitherAnotherUserNorAGetCanCommit() throws Exception {
        String id = begin();
        in(id, set(31));
        assertThat(http.postAs("second", query("commit").field("transaction", id))
                        .header("X-Rasql-Error"))
                .isEqualTo("10042");
        assertThat(http.send(RunningServer.as(
                                "analyst", http.request("/rasdaman/rasql?query=commit&transaction=" + id)))
                        .text())
                .contains("POST");
        assertThat(http.send(RunningServer.as("analyst", http.get("begin"))).status())
                .isEqualTo(400);
        in(id, "rollback");
        assertThat(committed()).isNotEqualTo("31\n");
    }

    @Test
    void abandonedTransactionsAreBoundedAndForgotten(@TempDir Path folder) throws Exception {
        Settings brief = Settings.defaults().withTransactionTimeout(Duration.ofMillis(300));
        try (RunningServer own =
                new RunningServer(folder, brief, ServerSettings.defaults().withMaxTransactions(1))) {
            String id = own.post("begin").header(HEADER);
            RunningServer.await(() -> own.post("begin").text().contains("--max-transactions"));
            RunningServer.await(() -> own.metric("tilefuse_transactions_open") == 0);
            assertThat(own.post(query("select 1").field("transaction", id)).header("X-Rasql-Error"))
                    .isEqualTo("10042");
            assertThat(own.post("begin").status()).isEqualTo(200);
        }
    }

    private static String set(int value) {
        return "update c set c assign <[0:0] " + value + ">";
    }

    private static String begin() throws Exception {
        return http.postAs("analyst", query("begin")).header(HEADER);
    }

    private static Answer in(String id, String statement) throws Exception {
        return http.postAs("analyst", query(statement).field("transaction", id));
    }

    private static String committed() throws Exception {
        return http.postAs("second", query("select c[0] from c")).text();
    }
}
