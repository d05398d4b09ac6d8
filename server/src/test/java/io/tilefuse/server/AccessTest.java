package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.tilefuse.server.RunningServer.Answer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccessTest extends ServedTest {
    @Test
    void getNeverWrites() throws Exception {
        Answer answer = http.send(http.get("create collection c GreySet"));
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).startsWith("error 803").contains("POST");
        assertThat(http.post("create collection c GreySet").status()).isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            localhost:7001,         Accept: */*,                    200
            [::1]:7001,             Accept: */*,                    200
            127.0.0.1,              Sec-Fetch-Site: none,           200
            localhost:7001,         Sec-Fetch-Site: same-origin,    200
            localhost:7001,         Origin: http://localhost:7001,  200
            localhost:7001,         Origin: http://localhost:8080,  403
            localhost:7001,         Origin: https://page.example,   403
            localhost:7001,         Origin: null,                   403
            localhost:7001,         Sec-Fetch-Site: cross-site,     403
            localhost:7001,         Sec-Fetch-Site: same-site,      403
            page.example:7001,      Sec-Fetch-Site: same-origin,    403
            127.0.0.1.example:7001, Accept: */*,                    403
            """)
    void onlyOurOwnOriginIsServed(String host, String header, int status) throws Exception {
        String answer =
                http.exchange("GET /rasdaman/rasql?query=select+6*7 HTTP/1.1\r\nHost: " + host + "\r\n" + header);
        assertThat(answer).startsWith("HTTP/1.1 " + status);
        assertThat(answer.endsWith("42\n")).isEqualTo(status == 200);
    }

    @Test
    void withoutUsersOnlyLoopbackIsBound() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Server.start(
                        http.database,
                        ServerSettings.defaults().withHost("0.0.0.0").withPort(0)))
                .withMessageContaining("not a loopback address");
    }

    @Test
    void aPortInUseIsAnOrdinaryFailure() {
        ServerSettings taken = ServerSettings.defaults().withPort(http.server.port());
        assertThatIOException().isThrownBy(() -> Server.start(http.database, taken));
    }
}
