package io.tilefuse.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.FileAccess;
import io.tilefuse.api.Import;
import io.tilefuse.api.Request;
import io.tilefuse.server.RunningServer.Answer;
import io.tilefuse.server.RunningServer.Parts;
import java.net.URLEncoder;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every route reads the files in the data folder, as they are now, and no others. */
class ServedFilesTest extends ServedTest {
    private static final List<String> QUERY_ROUTES =
            List.of("/rasdaman/rasql?", "/plan?analyze=on&", "/view?", "/tiles/0/0/0.png?");

    private static Answer get(String path) throws Exception {
        return http.send(http.request(path));
    }

    private static Answer ask(String route, String source) throws Exception {
        return get(route + RunningServer.encoded("select c from " + source + " as c"));
    }

    private static Answer link(String collection, String path) throws Exception {
        Parts form =
                new Parts().field("collection", collection).field("link", "on").field("paths", "[\"" + path + "\"]");
        return http.send(http.request("/import")
                .header("Content-Type", RunningServer.MULTIPART)
                .POST(BodyPublishers.ofByteArray(form.end())));
    }

    @Test
    void noRouteLeavesTheDataFolder() throws Exception {
        Path secret = Files.writeString(http.dataFolder.resolveSibling("secret.csv"), "1,2\n3,4\n");
        Files.writeString(http.dataFolder.resolve("open.csv"), "5,6\n7,8\n");
        Files.createSymbolicLink(http.dataFolder.resolve("way-out.csv"), secret);
        http.database.importFiles(Import.of("secrets", List.of(secret)).withLink(true));

        for (String route : QUERY_ROUTES) {
            assertThat(ask(route, "\"open.csv\"").status()).as(route).isEqualTo(200);
            assertThat(ask(route, "secrets").text()).as(route).contains("10007");
        }
        assertThat(get("/zarr/secrets/secrets/0.0").status()).isNotEqualTo(200);
        assertThat(get("/files?path=open.csv").text()).contains("[0:1,0:1]");
        for (String path : List.of(secret.toString(), "../secret.csv", "../s*.csv", "way-out.csv", "way-*.csv")) {
            for (String route : QUERY_ROUTES) {
                assertThat(ask(route, '"' + path + '"').text())
                        .as(route + path)
                        .containsAnyOf("10007", "no file matches");
            }
            assertThat(get("/files?path=" + URLEncoder.encode(path, UTF_8)).text())
                    .containsAnyOf("10007", "no file matches");
            assertThat(link("stolen", path).text()).containsAnyOf("10007", "no file matches");
        }
        assertThat(ask("/rasdaman/rasql?workingfolder=/&", '"' + secret.toString() + '"')
                        .status())
                .isEqualTo(403);
    }

    @Test
    void aStoredViewIsServedOnEveryRouteWithTheFilesOfItsReader() throws Exception {
        Path hidden = Files.writeString(http.dataFolder.resolveSibling("hidden.csv"), "1,2\n3,4\n");
        Files.writeString(http.dataFolder.resolve("shown.csv"), "5,6\n7,8\n");
        String create = "create view %s as select c * 111 from \"%s\" as c";
        assertThat(http.post(create.formatted("hidden", hidden)).text()).contains("10007");
        http.database
                .execute(Request.of(create.formatted("hidden", hidden)).withFileAccess(FileAccess.any()))
                .close();
        assertThat(http.post(create.formatted("shown", "shown.csv")).status()).isEqualTo(200);

        for (String route : QUERY_ROUTES) {
            assertThat(ask(route, "shown").status()).as(route).isEqualTo(200);
            assertThat(ask(route, "hidden").text()).as(route).contains("10007");
        }
        for (String route : List.of("/collections/%s", "/zarr/%s/.zmetadata")) {
            assertThat(get(route.formatted("shown")).status()).as(route).isEqualTo(200);
            assertThat(get(route.formatted("hidden")).text()).as(route).contains("10007");
        }
        assertThat(ask("/view?", "shown").text()).contains("888");
        http.post("create or replace view shown as select c * 222 from \"shown.csv\" as c");
        assertThat(ask("/view?", "shown").text()).contains("1776");
    }

    @Test
    void aViewNoticesThatItsFileHasChanged() throws Exception {
        Path file = Files.writeString(http.dataFolder.resolve("grid.csv"), "11,12\n13,14\n");
        assertThat(link("grid", "grid.csv").status()).isEqualTo(200);
        Answer named = ask("/view?", "\"grid.csv\"");
        assertThat(named.text()).contains("14");
        assertThat(ask("/view?", "grid").text()).contains("14");

        Files.writeString(file, "21,22\n23,24\n");

        assertThat(ask("/view?", "\"grid.csv\"").text()).contains("24");
        assertThat(ask("/view?", "\"grid.csv\"").response().headers().firstValue("ETag"))
                .isNotEqualTo(named.response().headers().firstValue("ETag"));
        assertThat(ask("/view?", "grid").text()).contains("grid.csv", "changed");
        assertThat(ask("/tiles/0/0/0.png?", "grid").text()).contains("grid.csv", "changed");
        link("grid", "grid.csv");
        assertThat(ask("/view?", "grid").text()).contains("24");
    }
}
