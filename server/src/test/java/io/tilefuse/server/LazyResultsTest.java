package io.tilefuse.server;

import static io.tilefuse.server.RunningServer.query;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tilefuse.server.RunningServer.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The protocol alone. The tests in {@code python} read whole results through it. */
class LazyResultsTest extends ServedTest {
    private static final String HUGE = "select marray p in [1:1000000,5:1000004] values {(char) p[0], (char) p[1]}";

    private static JsonNode outline(String query) throws Exception {
        return new ObjectMapper()
                .readTree(http.post(query(query).field("outline", "on")).text());
    }

    private static Answer window(String query, JsonNode outline, int band, String window) throws Exception {
        return http.post(query(query)
                .field("version", outline.get("version").asText())
                .field("band", Integer.toString(band))
                .field("window", window));
    }

    @Test
    void aWindowHasOffsetsOfOneBand() throws Exception {
        JsonNode outline = outline(HUGE);
        assertThat(outline.get("shape")).hasToString("[1000000,1000000]");
        assertThat(window(HUGE, outline, 0, "0:5:2/7").response().body()).containsExactly(1, 3, 5);
        assertThat(window(HUGE, outline, 1, "0:1/9,0").response().body()).containsExactly(14, 5, 14, 5);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0", "0/0/0", "0/1000000", "0/3,1000000", "-1/0", "5:4/0", "0:9:0/0", "0:1:2:3/0"})
    void aWindowMustLieWithin(String window) throws Exception {
        Answer answer = window(HUGE, outline(HUGE), 0, window);
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).contains("window");
    }

    @Test
    void aWindowOfChangedDataIsRefused() throws Exception {
        http.post("select <[0:1] 1c, 2c> into changing");
        String query = "select c from changing as c";
        JsonNode outline = outline(query);
        assertThat(window(query, outline, 0, "1").response().body()).containsExactly(2);
        assertThat(http.post("update changing as c set c[0:0] assign <[0:0] 9c>")
                        .status())
                .isEqualTo(200);
        assertThat(window(query, outline, 0, "1").header("X-Rasql-Error")).isEqualTo("10043");
    }

    @Test
    void aBrokenAnswersErrorCanBeAskedFor() throws Exception {
        assertThatIOException()
                .isThrownBy(
                        () -> http.post(query("select marray p in [0:19999999] values (char) div(7, p[0] - 19999990)")
                                .field("id", "late")));
        assertThat(http.send(http.request("/queries/late/failure")).text()).contains("zero", "^");
        assertThat(http.send(http.request("/queries/other/failure")).status()).isEqualTo(404);
    }
}
