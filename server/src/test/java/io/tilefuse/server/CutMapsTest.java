package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.tilefuse.server.RunningServer.Answer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which plans are cut, and when a browser may keep its cells. That it draws them rightly is tested in Chromium. */
class CutMapsTest extends ServedTest {
    @BeforeAll
    static void store() throws Exception {
        for (String name : new String[] {"field", "changing"}) {
            String cells = "marray p in [0:299,0:269] values (float) (p[0] + 1000 * p[1])";
            assertThat(http.post("select " + cells + " into " + name).status()).isEqualTo(200);
        }
    }

    private static Answer get(String path, String query, String options) throws Exception {
        return http.send(http.request("/tiles/" + path + "?" + RunningServer.encoded(query) + options));
    }

    private static JsonNode kernel(int level, String query, String options) throws Exception {
        Answer answer = get(level + "/kernel", query, options);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return new ObjectMapper().readTree(answer.bytes());
    }

    private static String cells(String result) throws Exception {
        return kernel(1, "select " + result + " from field as a", "")
                .required("cells")
                .asText();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a > 5.5                                      | a > 7.25                                     | true
            a * 2                                        | sqrt(a) + 1                                  | true
            a - avg_cells(a) > 1                         | a - avg_cells(a) > 2                         | true
            a - avg_cells(a * 2)                         | a - avg_cells(a * 3)                         | false
            a[0:280,*:*]                                 | a[1:281,*:*]                                 | false
            a[0:280,*:*]                                 | a[0:281,*:*]                                 | false
            a                                            | flip a along 0                               | false
            extend(a[0:9,*:*], [0:299,0:269])            | extend(a[0:19,*:*], [0:299,0:269])           | false
            """)
    void cellsKeepTheirNameOnlyWhileTheyAreTheSame(String one, String other, boolean same) throws Exception {
        assertThat(cells(one).equals(cells(other))).isEqualTo(same);
    }

    @Test
    void aFragmentOfManyInputsIsCutFurtherOnAndKeepsItsThreshold() throws Exception {
        String six = "(a[0:290,*:*] + a[1:291,*:*] * a[2:292,*:*] + a[3:293,*:*] * a[4:294,*:*] + a[5:295,*:*])";
        assertThat(cells(six + " > 5.5")).isEqualTo(cells(six + " > 6.5"));
        assertThat(get("1/0/0.cells", "select " + six + " > 5.5 from field as a", "&cells=" + cells(six + " > 5.5"))
                        .bytes())
                .hasSizeLessThan(13 * 256 * 256);
    }

    @Test
    void coloursChangeThePictureButNotItsCellsOrItsCode() throws Exception {
        JsonNode one = kernel(1, "select a from field as a", "&range=0,1");
        JsonNode other = kernel(1, "select a from field as a", "&range=0,9&colormap=magma");

        assertThat(other.get("cells")).isEqualTo(one.get("cells"));
        assertThat(other.get("module")).isEqualTo(one.get("module"));
        assertThat(other.get("picture")).isNotEqualTo(one.get("picture"));
        assertThat(kernel(0, "select a from field as a", "&range=0,1").get("cells"))
                .isNotEqualTo(one.get("cells"));
    }

    @Test
    void cellsComeAsTheKernelWantsThemUntilTheirDataChange() throws Exception {
        String query = "select a > 5 from changing as a";
        String name = "&cells=" + kernel(1, query, "").required("cells").asText();
        ByteBuffer packet =
                ByteBuffer.wrap(get("1/1/1.cells", query, name).bytes()).order(ByteOrder.LITTLE_ENDIAN);

        assertThat(new int[] {packet.getInt(), packet.getInt()}).containsExactly(270 - 256, 300 - 256);
        int offset = packet.getInt();
        assertThat(packet.getFloat(offset + 2 * packet.getInt() + 3 * Float.BYTES))
                .isEqualTo(258_259);
        assertThat(get("1/2/1.cells", query, name).status()).isEqualTo(404);

        assertThat(http.post("update changing as a set a[0:0,0:0] assign <[0:0,0:0] 7f>")
                        .status())
                .isEqualTo(200);
        assertThat(get("1/1/1.cells", query, name).status()).isEqualTo(409);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            select {a + 0d, 1d + flip a along 0, 2d + flip a along 1, 3d + flip (flip a along 0) along 1} from field as a | 1
            select a from field as a | 2
            """)
    void aCutThatWouldNotPayIsNotOffered(String query, int level) throws Exception {
        assertThat(kernel(level, query, "").isNull()).isTrue();
        assertThat(get(level + "/0/0.cells", query, "&cells=0").status()).isEqualTo(404);
    }
}
