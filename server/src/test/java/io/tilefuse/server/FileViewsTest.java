package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Import;
import io.tilefuse.server.RunningServer.Answer;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** Map tiles and the Zarr view of files that are read in place. */
class FileViewsTest extends ServedTest {
    private static final String PATTERN = "grey_{time}.csv";

    private static void write(String folder, int day, int firstCell) throws IOException {
        Path days = Files.createDirectories(http.dataFolder.resolve(folder));
        Files.writeString(days.resolve("grey_2004-01-0" + day + ".csv"), firstCell + ",20,30\n40,50,60\n");
    }

    private static int firstGrey(Answer tile) throws IOException {
        assertThat(tile.status()).as(tile.text()).isEqualTo(200);
        return ImageIO.read(new ByteArrayInputStream(tile.bytes())).getRGB(0, 0) & 0xff;
    }

    private static Answer sendIfOtherThan(Answer known, String path) throws Exception {
        return http.send(http.request(path).header("If-None-Match", known.header("ETag")));
    }

    @Test
    void aTilesETagHoldsUntilAFileChangesOrJoins() throws Exception {
        write("named", 1, 7);
        write("named", 2, 9);
        String path = "/tiles/0/0/0.png?"
                + RunningServer.encoded("select (char) max_cells(g along time) from files(\"named\", pattern(\""
                        + PATTERN + "\")) as g");
        Answer first = http.send(http.request(path));
        assertThat(firstGrey(first)).isEqualTo(9);
        assertThat(sendIfOtherThan(first, path).status()).isEqualTo(304);

        write("named", 1, 11);
        Answer changed = sendIfOtherThan(first, path);
        assertThat(firstGrey(changed)).isEqualTo(11);

        write("named", 3, 13);
        assertThat(firstGrey(sendIfOtherThan(changed, path))).isEqualTo(13);
    }

    /** Of every 64 cells, 63 are 40 and the first is 168. Further right they are 64 more, and the last rows are masked. */
    @Test
    void aCogsOverviewsServeItsMapTilesAndNoQuery() throws Exception {
        Path scenes = Files.createDirectories(http.dataFolder.resolve("scenes"));
        for (String name : List.of("a_2004-01-01", "a_2004-01-02", "b_2004-01-01", "b_2004-01-02")) {
            try (InputStream cog = FileViewsTest.class.getResourceAsStream("averaged.tif")) {
                Files.copy(cog, scenes.resolve(name + ".tif"));
            }
        }
        String one = " from \"scenes/a_2004-01-01.tif\" as c";
        String all = " from files(\"scenes\", pattern(\"{band}_{time}.tif\")) as c";
        for (String query : List.of("select c" + one, "select max_cells(c.b along time)" + all)) {
            Answer tile = http.send(http.request("/tiles/1/0/0.png?" + RunningServer.encoded(query)));
            assertThat(firstGrey(tile)).isEqualTo(42);
            BufferedImage pixels = ImageIO.read(new ByteArrayInputStream(tile.bytes()));
            assertThat(pixels.getRGB(199, 99)).isEqualTo(0xff2a2a2a);
            assertThat(pixels.getRGB(200, 99)).isEqualTo(0xff6a6a6a);
            assertThat(pixels.getRGB(200, 100) >>> 24).isZero();
            assertThat(firstGrey(http.send(http.request("/tiles/4/0/0.png?" + RunningServer.encoded(query)))))
                    .isEqualTo(168);
        }
        String eighths = "select min_cells(marray p in [0:9,0:9] values c[8 * p[0], 8 * p[1]])" + one;
        assertThat(http.post(eighths).text().strip()).isEqualTo("168");
    }

    @Test
    void theZarrViewOfALinkNeverPassesAnOldChunkForCurrent() throws Exception {
        write("linked", 1, 7);
        write("linked", 2, 9);
        Import link = Import.of("greys", List.of(http.dataFolder.resolve("linked")))
                .withPattern(PATTERN)
                .withLink(true);
        http.database.importFiles(link);
        Matcher band = Pattern.compile("\"(?!time/)(\\w+)/\\.zarray\"")
                .matcher(http.send(http.request("/zarr/greys/.zmetadata")).text());
        assertThat(band.find()).isTrue();
        String path = "/zarr/greys/" + band.group(1) + "/0.0.0";
        Answer first = http.send(http.request(path));
        assertThat(first.status()).as(first.text()).isEqualTo(200);

        write("linked", 1, 11);
        Answer refused = sendIfOtherThan(first, path);
        assertThat(refused.status()).isEqualTo(400);
        assertThat(refused.text()).contains("grey_2004-01-01.csv");

        http.database.importFiles(link);
        Answer fresh = sendIfOtherThan(first, path);
        assertThat(fresh.status()).isEqualTo(200);
        assertThat(fresh.bytes()).isNotEqualTo(first.bytes());
    }
}
