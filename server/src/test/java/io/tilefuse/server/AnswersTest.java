package io.tilefuse.server;

import static io.tilefuse.server.RunningServer.encoded;
import static io.tilefuse.server.RunningServer.query;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.tilefuse.protocol.Protocol;
import io.tilefuse.server.RunningServer.Answer;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AnswersTest extends ServedTest {
    /** Gives its first element whole, and fails on the second. */
    private static final String FAILS_AFTER = "select marray x in [1:%d] values (char) div(5, p[0] - 3) from pair as p";

    @BeforeAll
    static void fill() throws Exception {
        http.post("create collection pair GreySet1");
        http.post("insert into pair values <[0:1] 1c, 2c>");
        http.post("insert into pair values <[0:1] 3c, 4c>");
    }

    @Test
    void isHealthy() throws Exception {
        assertThat(http.send(http.request("/health")).status()).isEqualTo(200);
    }

    @Test
    void scalarsAreLinesOfKnownLength() throws Exception {
        Answer answer = http.send(http.get("select max_cells(p) from pair as p").header("Accept-Encoding", "gzip"));
        assertThat(answer.text()).isEqualTo("2\n4\n");
        assertThat(answer.header("Content-Type")).startsWith("text/plain");
        assertThat(answer.header("Content-Length")).isEqualTo("4");
        assertThat(answer.header("X-Rasql-Cell-Type")).isEqualTo("char");
        assertThat(answer.header("X-Rasql-Count")).isEqualTo("2");
    }

    @Test
    void noResultIsAnEmptyAnswer() throws Exception {
        Answer answer = http.post("select p from pair as p where p[0] = 9");
        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.bytes()).isEmpty();
    }

    @Test
    void oneArrayIsItsRawCells() throws Exception {
        Answer answer = http.post("select <[5:6] 1s, 258s>");
        assertThat(answer.bytes()).containsExactly(1, 0, 2, 1);
        assertThat(answer.header("Content-Type")).isEqualTo("application/octet-stream");
        assertThat(answer.header("X-Rasql-Cell-Type")).isEqualTo("short");
        assertThat(answer.header("X-Rasql-Domain")).isEqualTo("[5:6]");
    }

    @Test
    void anEncodedArrayHasItsFormatsMediaType() throws Exception {
        Answer answer = http.post("select png(<[0:1,0:0] 1c; 2c>)");
        assertThat(answer.header("Content-Type")).isEqualTo("image/png");
        assertThat(answer.bytes()).startsWith(0x89, 'P', 'N', 'G');
    }

    @Test
    void severalArraysAreParts() throws Exception {
        Answer answer = http.post("select p from pair as p");
        assertThat(answer.header("Content-Type")).startsWith("multipart/related;");
        String boundary = answer.header("Content-Type").replaceFirst(".*boundary=", "");
        String[] pieces = new String(answer.bytes(), ISO_8859_1).split("--" + boundary);
        assertThat(pieces).hasSize(4).startsWith("").endsWith("--\r\n");
        assertThat(pieces[1]).contains("\r\nX-Rasql-Domain: [0:1]\r\n").endsWith("\r\n\r\n\1\2\r\n");
        assertThat(pieces[2]).contains("\r\nX-Rasql-Cell-Type: char\r\n").endsWith("\r\n\r\n\3\4\r\n");
    }

    @Test
    void aClientMayAskForPartsAlways() throws Exception {
        Answer answer = http.send(http.get("select 7").header("Accept", "multipart/related"));
        assertThat(answer.header("Content-Type")).startsWith("multipart/related;");
        assertThat(answer.text()).contains("X-Rasql-Kind: scalar", "\r\n\r\n7\r\n--");
    }

    @Test
    void cellsCanComeAsRows() throws Exception {
        Answer answer = http.post(query("select <[0:1] 65c, 66c>").field("formatted", "on"));
        assertThat(answer.text()).contains("65", "66");
    }

    @Test
    void aFieldsNameCannotBreakAHeader() throws Exception {
        String name = "größe+%\r\nX-Injected: 1";
        assertThat(Protocol.escape(name)).isEqualTo("gr%C3%B6%C3%9Fe+%25%0D%0AX-Injected: 1");
        assertThat(Protocol.unescape(Protocol.escape(name))).isEqualTo(name);

        http.post("create type Odd as (\"größe\" char, b char)");
        assertThat(http.post("select (Odd) {1c, 2c}").header("X-Rasql-Cell-Type"))
                .contains("gr%C3%B6%C3%9Fe");
    }

    @Test
    void aMistakeIsShownWithItsPlace() throws Exception {
        Answer answer = http.post("select p from pairs as p");
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).startsWith("error 355 at line 1, column 15").contains("^");
    }

    @Test
    void aLongAnswerStreams() throws Exception {
        Answer answer = http.post("select marray x in [1:3000000] values (char) mod(x[0], 251)");
        assertThat(answer.header("Transfer-Encoding")).isEqualTo("chunked");
        assertThat(answer.bytes()).hasSize(3_000_000).endsWith(3_000_000 % 251);
    }

    @Test
    void aFailureWithinTheFirstMegabyteReplacesTheAnswer() throws Exception {
        Answer answer = http.post(FAILS_AFTER.formatted(1_000_000));
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).startsWith("error 433");
        assertThat(answer.header("X-Rasql-Count")).isEqualTo("(none)");
    }

    @Test
    void aLaterFailureBreaksTheConnection() throws Exception {
        assertThatIOException().isThrownBy(() -> http.post(FAILS_AFTER.formatted(1_100_000)));
        assertThat(http.post("select 1").text()).isEqualTo("1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"HTTP/1.0", "HTTP/1.1"})
    void itDoesSoEvenWhereHangingUpEndsABody(String version) {
        String target = "/rasdaman/rasql?" + encoded(FAILS_AFTER.formatted(1_100_000));
        assertThatIOException()
                .isThrownBy(() -> http.exchange("GET " + target + " " + version + "\r\nHost: localhost"));
    }
}
