package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Request;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.engine.view.ArrayViews;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.RunningServer.Parts;
import io.tilefuse.server.http.Json;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewDocumentsTest extends ServedTest {
    private static Answer get(String path, String query) throws Exception {
        return http.send(http.request(path + (path.contains("?") ? "&" : "?") + RunningServer.encoded(query)));
    }

    private static JsonNode json(String path, String query) throws Exception {
        Answer answer = get(path, query);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return Json.read(answer.text(), JsonNode.class);
    }

    private static BufferedImage tile(String path, String query) throws Exception {
        return ImageIO.read(new ByteArrayInputStream(get(path, query).bytes()));
    }

    @Test
    void aVersionHoldsUntilItsOwnDataChange() throws Exception {
        http.post("select marray p in [3:4, 5:7] values {a: p[0], b: p[1]} into pairs");
        String query = "select p from pairs as p";
        String version = "version=" + json("/view", query).get("version").asText();
        List<String> paths = List.of(
                "/view?band=b&" + version,
                "/tiles/0/0/0.png?" + version,
                "/view/cells?from=0,0&to=0,0&" + version,
                "/view/file?export=json&band=b&subset=1,1:2&" + version);
        http.post("select <[0:1] 1, 2> into others");
        for (String path : paths) {
            assertThat(get(path, query).status()).as(path).isEqualTo(200);
        }
        assertThat(get(paths.get(3), query).text()).isEqualToIgnoringWhitespace("[6,7]");
        http.post("update pairs as p set p assign p + p");
        for (String path : paths) {
            assertThat(get(path, query).status()).as(path).isEqualTo(409);
        }
    }

    @Test
    void aVersionEndsWhenADecodedFileChanges() throws Exception {
        Path file = Files.writeString(http.dataFolder.resolve("table.csv"), "1,2\n3,4\n");
        String query = "select decode(<[0:0] 1c>, \"csv\", \"{\\\"filePaths\\\": [\\\"" + file + "\\\"]}\")";
        String cell = "/view/cells?from=0,0&to=0,0&version="
                + json("/view", query).get("version").asText();
        assertThat(json(cell, query).toString()).isEqualTo("[[\"1\"]]");
        Files.writeString(file, "50,6\n7,8\n");
        assertThat(get(cell, query).status()).isEqualTo(409);
    }

    /** A remote Zarr store is one, and the server has such a store for each collection. */
    @Test
    void aVersionHoldsForAFileWhoseStampProvesNothing() throws Exception {
        http.post("select <[0:1, 0:1] 1, 2; 3, 4> into published");
        Request query = Request.of(
                        "select z from $1 as z",
                        http.request("/zarr/published").build().uri().toString())
                .withFileAccess(FileAccess.any());
        ArrayViews views = http.database.runner().newArrayViews();
        try (ArrayView first = views.openMap(query).orElseThrow();
                ArrayView second = views.open(query).orElseThrow()) {
            assertThat(second.dataVersion()).isEqualTo(first.dataVersion());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /view/file?export=csv&subset=0       | on each axis
            /view/file?export=csv&subset=0,0:2   | on each axis
            /view/file?export=csv&subset=0,0:1:1 | must be numbers
            /view/lines?window=0,0,NaN,1         | left, top, right and bottom
            /view/lines?window=0,0,2,2           | with a CRS
            """)
    void badOptionsAreRefused(String path, String complaint) throws Exception {
        Answer answer = get(path, "select <[0:1, 0:1] 1, 2; 3, 4>");
        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text()).contains(complaint);
    }

    @Test
    void aDivergingMapIsPaleAtZero() throws Exception {
        assertThat(tile("/tiles/0/0/0.png?colormap=blue-red", "select <[0:2, 0:0] -1.0; 0.0; 9.0>")
                        .getRGB(1, 0, 2, 1, null, 0, 2))
                .containsExactly(0xfff7f7f7, 0xffb2182b);
    }

    @Test
    void theStretchedGridKeepsAThinArraysRows() throws Exception {
        String thin = "select marray p in [0:9999, 0:2] values (char) (10 + p[1])";
        assertThat(tile("/tiles/0/0/0.png?grid=stretched", thin).getRGB(5, 0, 1, 4, null, 0, 1))
                .containsExactly(0xff0a0a0a, 0xff0b0b0b, 0xff0c0c0c, 0);
        assertThat(json("/view?fit=on", thin).at("/picture/range").toString()).isEqualTo("{\"lo\":10.0,\"hi\":12.0}");
    }

    /** Cape Agulhas is at 20°E 34.83°S. In UTM zone 34S that is 408,600 m east and 6,145,200 m north. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4326  | 18     | -36     | 22     | -32     | 200   | 283
            32734 | 200000 | 6000000 | 600000 | 6400000 | 208.6 | 254.8
            """)
    void aCapeLiesWhereItBelongs(int code, int west, int south, int east, int north, double column, double row)
            throws Exception {
        String place = """
                {"geoReference": {"crs": "EPSG:%d", "bbox": {"xmin": %s, "ymin": %s, "xmax": %s, "ymax": %s}}}""".formatted(code, west, south, east, north);
        Answer tiff = get(
                "/view/file?export=tiff&options=" + URLEncoder.encode(place, StandardCharsets.UTF_8),
                "select marray p in [0:399, 0:399] values 1c");
        Parts form = new Parts().field("collection", "cape" + code).file(tiff.bytes());
        http.send(http.request("/import")
                .header("Content-Type", RunningServer.MULTIPART)
                .POST(BodyPublishers.ofByteArray(form.end())));
        JsonNode lines = json("/view/lines?window=0,0,400,400", "select c from cape" + code + " as c");
        double[] southernmost = lines.get("coasts")
                .valueStream()
                .flatMap(line -> IntStream.range(0, line.size() / 2).mapToObj(n -> new double[] {
                    line.get(2 * n).asDouble(), line.get(2 * n + 1).asDouble()
                }))
                .reduce((one, other) -> one[1] > other[1] ? one : other)
                .orElseThrow();
        assertThat(southernmost).containsExactly(new double[] {column, row}, within(6.0));
        assertThat(lines.get("meridians").findValuesAsText("label")).contains("20°E", "21°E");
        assertThat(lines.get("parallels").findValuesAsText("label")).contains("34°S");
    }
}
