package io.tilefuse.server;

import static io.tilefuse.server.RunningServer.await;
import static io.tilefuse.server.RunningServer.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tilefuse.engine.Settings;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.http.Route;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What an operator sets and sees. */
class OperatingTest {
    private static final String SITE = "https://maps.example";
    private static final ByteArrayOutputStream LOG = new ByteArrayOutputStream();

    private static RunningServer http;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        ServerSettings settings = ServerSettings.defaults()
                .withQueryLog(LOG)
                .withMaxUploadBytes(1 << 20)
                .withAllowedHosts(List.of("DB.example"))
                .withAllowedOrigins(List.of("HTTPS://maps.example:443/"));
        http = new RunningServer(folder, Settings.defaults().withMaxQueryLength(1000), settings);
    }

    @AfterAll
    static void stop() {
        http.close();
    }

    @Test
    void anUploadPastTheLimitIsRefusedByName() throws Exception {
        byte[] body = query("select sdom($1)").file(new byte[20 << 20]).end();
        HttpRequest.Builder unknownLength = http.request("/rasdaman/rasql")
                .header("Content-Type", RunningServer.MULTIPART)
                .POST(HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body)));
        for (Answer answer : List.of(http.post(RunningServer.MULTIPART, body), http.send(unknownLength))) {
            assertThat(answer.status()).isEqualTo(413);
            assertThat(answer.text()).contains("1,048,576 bytes", "--max-upload");
        }
        assertThat(http.exchange("POST /rasdaman/rasql HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999999"))
                .startsWith("HTTP/1.1 413");
    }

    @Test
    void soIsALongText() throws Exception {
        Answer answer = http.post(" ".repeat(100_000));
        assertThat(answer.status()).isEqualTo(413);
        assertThat(answer.text()).contains("--max-query-length");
    }

    @Test
    void anAllowedSiteReadsAndNeverWrites() throws Exception {
        Answer read = http.send(http.get("select 1").header("Origin", SITE).header("Sec-Fetch-Site", "cross-site"));
        assertThat(read.text()).isEqualTo("1\n");
        assertThat(read.header("Access-Control-Allow-Origin")).isEqualTo(SITE);

        Answer write = http.send(http.post(query("create collection c GreySet"), "Origin", SITE));
        assertThat(write.status()).isEqualTo(403);
        assertThat(write.header("Access-Control-Allow-Origin")).isEqualTo(SITE);

        String transaction = http.post("begin").header("X-Rasql-Transaction");
        assertThat(http.send(http.post(query("commit").field("transaction", transaction), "Origin", SITE))
                        .status())
                .isEqualTo(400);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            GET,     localhost,  Referer: https://maps.example/a/b,       200
            GET,     localhost,  Referer: https://maps.example.org/,      403
            GET,     localhost,  Origin: http://maps.example,             403
            GET,     db.example, Origin: https://db.example,              200
            GET,     10.1.2.3,   Accept: */*,                             403
            OPTIONS, localhost,  Origin: https://maps.example,            200
            OPTIONS, localhost,  Origin: https://page.example,            403
            HEAD,    localhost,  Origin: https://page.example,            403
            HEAD,    localhost,  Accept: */*,                             405
            """)
    void onlyNamedSitesAndHostsAreLetIn(String method, String host, String header, int status) throws Exception {
        assertThat(http.exchange(
                        method + " /rasdaman/rasql?query=select+1 HTTP/1.1\r\nHost: " + host + "\r\n" + header))
                .startsWith("HTTP/1.1 " + status);
    }

    @Test
    void eachQueryIsOneLineOfTheLog() throws Exception {
        String statement = "select \"a\n\u001b[2J\" +";
        http.post(query(statement).field("id", "logged").field("password", "hunter2"));
        await(() -> LOG.toString(UTF_8).contains("logged"));
        String line = LOG.toString(UTF_8)
                .lines()
                .filter(each -> each.contains("logged"))
                .findFirst()
                .orElseThrow();
        JsonNode entry = new ObjectMapper().readTree(line);
        assertThat(entry.get("query").asText()).isEqualTo(statement);
        assertThat(entry.get("status").asInt()).isEqualTo(400);
        assertThat(entry.get("error").asText()).startsWith("error 3");
        assertThat(line).doesNotContain("hunter2", "\u001b");
    }

    @Test
    void metricsCountRequests() throws Exception {
        String series = "tilefuse_requests_seconds_count{method=\"DELETE\",route=\"/queries/{id}\",status=\"404\"}";
        http.send(http.request("/queries/a").DELETE());
        http.send(http.request("/queries/b").DELETE());
        await(() -> http.metric(series) == 2);
        assertThat(http.metric("jvm_classes_loaded_classes")).isPositive();
    }

    @Test
    void theDescriptionHasExactlyTheRoutes() throws Exception {
        JsonNode description = new ObjectMapper()
                .readTree(http.send(http.request("/openapi.json")).text());
        List<String> described = new ArrayList<>();
        for (Map.Entry<String, JsonNode> path : description.get("paths").properties()) {
            path.getValue()
                    .fieldNames()
                    .forEachRemaining(method -> described.add(method.toUpperCase(Locale.ROOT) + " " + path.getKey()));
        }
        assertThat(http.server.routes())
                .map(Route::toString)
                .filteredOn(route -> !route.matches("(OPTIONS|HEAD) .*"))
                .containsExactlyInAnyOrderElementsOf(described);
        assertThat(description.findValuesAsText("$ref"))
                .isNotEmpty()
                .noneMatch(link -> description.at(link.substring(1)).isMissingNode());
    }
}
