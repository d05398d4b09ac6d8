package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.tilefuse.server.http.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleTest extends ServedTest {
    @ParameterizedTest
    @CsvSource({
        "/, 200, text/html",
        "/console/main.js, 200, text/javascript",
        "/console/uplot.js, 200, text/javascript",
        "/console/uplot.css, 200, text/css",
        "/console/absent.js, 404, text/plain",
        "/manual/docs/absent.md, 404, text/plain",
        "/console/uplot.d.ts, 404, text/plain",
        "/shared/0123456789abcdef, 426, text/plain"
    })
    void servesItsFilesUnderAPolicy(String path, int status, String mediaType) throws Exception {
        RunningServer.Answer answer = http.send(http.request(path));
        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.header("Content-Type")).startsWith(mediaType);
        assertThat(answer.header("Content-Security-Policy").startsWith("default-src 'none'"))
                .isEqualTo(status == 200);
    }

    @ParameterizedTest
    @CsvSource({"/, localhost, 200", "/, page.example, 403", "/collections, localhost, 403"})
    void onlyThePageCanBeReachedFromAnotherSite(String path, String host, int status) throws Exception {
        assertThat(http.exchange("GET " + path + " HTTP/1.1\r\nHost: " + host + "\r\nSec-Fetch-Site: cross-site"))
                .startsWith("HTTP/1.1 " + status);
    }

    @Test
    void aPlanLinksItsStagesAndHasTimesOnlyIfItRan() throws Exception {
        http.post("select marray p in [0:99] values p[0] into ramp");
        String path = "/plan?" + RunningServer.encoded("select r - avg_cells(r) from ramp as r");
        JsonNode plan = Json.read(http.send(http.request(path)).text(), JsonNode.class);
        JsonNode stages = plan.at("/parts/0/stages");
        JsonNode last = stages.get(stages.size() - 1);
        assertThat(last.get("inputs").toString()).isEqualTo("[" + (stages.size() - 2) + "]");
        assertThat(last.get("source").asText()).contains("for (");
        assertThat(last.get("milliseconds").asDouble()).isZero();

        JsonNode measured =
                Json.read(http.send(http.request(path + "&analyze=on")).text(), JsonNode.class);
        assertThat(measured.at("/parts/0/stages/1/milliseconds").asDouble()).isPositive();
        assertThat(measured.at("/totals/0").asText()).isEqualTo("results: 1");
    }

    @Test
    void aWriteHasNoPlan() throws Exception {
        RunningServer.Answer answer =
                http.send(http.request("/plan?analyze=on&" + RunningServer.encoded("select <[0:1] 1, 2> into made")));
        assertThat(answer.status()).isEqualTo(400);
        assertThat(http.send(http.request("/collections")).text()).doesNotContain("made");
    }

    @Test
    void exportEncodesASelect() throws Exception {
        assertThat(http.send(http.request(
                                "/rasdaman/rasql?export=json&" + RunningServer.encoded("select <[0:1] 1, 2>")))
                        .text())
                .isEqualToIgnoringWhitespace("[1,2]");
    }
}
