package io.tilefuse.server;

import static io.tilefuse.server.RunningServer.BOUNDARY;
import static io.tilefuse.server.RunningServer.MULTIPART;
import static io.tilefuse.server.RunningServer.encoded;
import static io.tilefuse.server.RunningServer.query;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Request;
import io.tilefuse.api.Result;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.RunningServer.Parts;
import io.tilefuse.server.http.BodyLimits;
import io.tilefuse.server.http.Form;
import io.tilefuse.server.http.MultipartReader;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestsTest extends ServedTest {
    private static final String FORM = "application/x-www-form-urlencoded";

    @Test
    void aQueryComesInTheUrlAFormOrAPart() throws Exception {
        String query = "select \"ü+&%\"";
        assertThat(http.send(http.get(query)).text()).isEqualTo("ü+&%\n");
        assertThat(http.post(FORM, encoded(query).getBytes(UTF_8)).text()).isEqualTo("ü+&%\n");
        assertThat(http.post(query).text()).isEqualTo("ü+&%\n");
        assertThat(http.post(new Parts().part("name=\"query\"; filename=\"q\"", query.getBytes(UTF_8)))
                        .text())
                .isEqualTo("ü+&%\n");
    }

    @Test
    void aCostlyResultIsReusedUnlessThatIsTurnedOff() throws Exception {
        String query = "select count_cells(marray x in [1:2000,1:2000] values sin(x[0] * x[1]) > 0.5)";
        String reused = "tilefuse_reuse_reused_points_total";
        String count = http.post(query).text();
        double before = http.metric(reused);
        assertThat(http.post(new Parts().field("query", query).field("reuse", "off"))
                        .text())
                .isEqualTo(count);
        assertThat(http.metric(reused)).isEqualTo(before);
        assertThat(http.post(query).text()).isEqualTo(count);
        assertThat(http.metric(reused)).isEqualTo(before + 2000 * 2000);
    }

    @Test
    void aQueryMayBeLong() throws Exception {
        String query = "select 1 +" + " ".repeat(5_000_000) + "2";
        assertThat(http.post(query).text()).isEqualTo("3\n");
        assertThat(http.post(FORM, encoded(query).getBytes(UTF_8)).text()).isEqualTo("3\n");
    }

    @Test
    void filesAreBoundInOrderWhereverTheQueryStands() throws Exception {
        Parts parts = new Parts()
                .file(new byte[] {9, 8})
                .field("query", "select csv($1 - $2)")
                .part("name=\"other\"; filename=\"b\"", new byte[] {1, 3});
        assertThat(http.post(parts).text()).isEqualTo("8,5");
    }

    @Test
    void rawCellsTooLargeForMemoryArriveUnchanged() throws Exception {
        byte[] cells = new byte[6_000_000];
        new Random(1).nextBytes(cells);
        Parts parts = query("select $1")
                .file(cells)
                .field("mdddomain", "[1:1500,1:2000]")
                .field("mddtype", "UShortImage");
        Answer answer = http.post(parts);
        assertThat(answer.header("X-Rasql-Domain")).isEqualTo("[1:1500,1:2000]");
        assertThat(Arrays.mismatch(answer.bytes(), cells)).isEqualTo(-1);
    }

    /** The first read takes 4096 bytes, so these lengths move each byte of the tail across the end of a read. */
    @Test
    void bytesThatResembleABoundaryArriveUnchanged() throws Exception {
        for (String tail : new String[] {"\r", "\n", "\r\r", "\r\n", "\r\n-\r\n--\n--b", "\r\n--b0undar\r\r\n"}) {
            for (int length = 3985; length < 4025; length++) {
                byte[] content = ("x".repeat(length) + tail).getBytes(UTF_8);
                try (Form form = new Form(new BodyLimits(1 << 20, 1000), Optional.empty())) {
                    byte[] body = new Parts().file(content).field("next", "1").end();
                    MultipartReader.read(new ByteArrayInputStream(body), MULTIPART, form);
                    try (Result result =
                            http.database.execute(Request.of("select $1").withArguments(form.uploads()))) {
                        assertThat(result.get(0).bytes())
                                .as("length %d", length)
                                .isEqualTo(content);
                    }
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            engine=interpreter                  | the parameter query is missing
            query=select+1&query=select+2       | given twice
            query=select+1&engine=bytcode       | bytecode
            query=select+1&reuse=no             | reuse must be on or off
            query=select+1&mddtype=GreyImage    | both mdddomain and mddtype
            query=select+$1&file=abc            | multipart/form-data
            query=select+%zz                    | not URL-encoded
            query=select+%22%ff%22              | not URL-encoded
            query=                              | error 308
            """)
    void wrongParametersAreExplained(String form, String message) throws Exception {
        Answer answer = http.post(FORM, form.getBytes(UTF_8));
        assertThat(answer.text()).contains(message);
        assertThat(answer.status()).isEqualTo(400);
    }

    @Test
    void aWrongUrlIsExplained() throws Exception {
        assertThat(http.exchange("GET /rasdaman/rasql?query=select+%22%ff%22 HTTP/1.1\r\nHost: localhost"))
                .startsWith("HTTP/1.1 400");
    }

    @Test
    void aCutOffBodyRunsNothing() throws Exception {
        byte[] body = query("create collection cut GreySet").file(new byte[100]).end();
        for (int missing : new int[] {4, BOUNDARY.length() + 8, 50, body.length}) {
            Answer answer = http.post(MULTIPART, Arrays.copyOf(body, body.length - missing));
            assertThat(answer.status()).as("without %d bytes", missing).isEqualTo(400);
        }
        assertThat(http.post("select c from cut as c").text()).startsWith("error 355");
    }

    @Test
    void otherBodiesAreRefused() throws Exception {
        assertThat(http.post("application/json", "{}".getBytes(UTF_8)).status()).isEqualTo(415);
        assertThat(http.post("multipart/form-data", query("select 1").end()).status())
                .isEqualTo(400);
        assertThat(http.post(new Parts().part("name=\"query\"", new byte[] {-1}))
                        .text())
                .contains("not text in UTF-8");
    }

    @Test
    void limitsAreNamed() throws Exception {
        Parts many = query("select 1");
        for (int n = 0; n < 1000; n++) {
            many.field("p" + n, "");
        }
        Answer answer = http.post(many);
        assertThat(answer.status()).isEqualTo(413);
        assertThat(answer.text()).contains("1,000 parameters");
    }

    @Test
    void filePathsStayInsideTheDataFolder() throws Exception {
        byte[] picture = http.post("select png(<[0:1,0:0] 5c; 6c>)").bytes();
        Files.write(http.dataFolder.resolve("in.png"), picture);
        Files.write(http.dataFolder.resolveSibling("out.png"), picture);
        String query = "select add_cells(decode(<[0:0] 1c>, \"GDAL\", \"{\\\"filePaths\\\": [\\\"%s\\\"]}\"))";
        assertThat(http.post(query.formatted("in.png")).text()).isEqualTo("11\n");
        assertThat(http.post(query.formatted("../out.png")).text()).startsWith("error 10007");
    }
}
