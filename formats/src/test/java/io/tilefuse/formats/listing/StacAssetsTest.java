package io.tilefuse.formats.listing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.FileAccess;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.Damage;
import io.tilefuse.formats.stac.StacAsset;
import io.tilefuse.formats.stac.StatedBand;
import io.tilefuse.remote.Patience;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StacAssetsTest {
    private static final String ITEMS = """
            {"type": "FeatureCollection", "features": [
              {"type": "Feature", "id": "a", "properties": {"datetime": null, "start_datetime": "2020-01-01T00:00:00Z"},
               "assets": {
                 "red": {"href": "HREF", "type": "image/tiff; application=geotiff", "roles": ["data"],
                         "raster:bands": [{"nodata": "-inf", "scale": 1e-4, "offset": -0.1, "unit": "1"}]},
                 "visual": {"href": "tci.tif", "roles": ["visual"]},
                 "info": {"href": "info.xml", "type": "application/xml"}}}],
             "links": [{"rel": "next", "href": "page2"}]}""";

    @TempDir
    Path folder;

    private static List<FileList.Member> members(String name, FileAccess access, String... keys) {
        return new FileResolver(access, Map.of(), Patience.USUAL)
                .list(List.of(name), Optional.empty())
                .unpacked(List.of(keys));
    }

    private String save(String text) throws IOException {
        return Files.writeString(Files.createDirectories(folder.resolve("data")).resolve("items.json"), text)
                .toString();
    }

    @Test
    void previewsAreLeftOutUnlessTheyAreNamed() throws IOException {
        String items = save("\ufeff\r\n" + ITEMS.replace("HREF", "./b/red [1].tif"));
        FileList list = new FileResolver(FileAccess.any()).list(List.of(items), Optional.empty());

        assertThat(list.unpacked(List.of())).singleElement().satisfies(red -> {
            assertThat(red.path())
                    .isEqualTo(folder.resolve("data/b/red [1].tif").toString());
            assertThat(red.asset())
                    .contains(new StacAsset(
                            "red",
                            Instant.parse("2020-01-01T00:00:00Z"),
                            List.of(new StatedBand(Double.NEGATIVE_INFINITY, 1e-4, -0.1, "1"))));
        });
        assertThat(list.notes()).singleElement().asString().contains("one page of a search");
        assertThat(members(items, FileAccess.any(), "visual").get(0).path()).endsWith("tci.tif");
        assertThatThrownBy(() -> members(items, FileAccess.any(), "blue"))
                .hasMessageContainingAll("blue", "red, visual, info");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../secret.tif",
                "FOLDER/secret.tif",
                "file://FOLDER/secret.tif",
                "link.tif",
                "http://127.0.0.1:PORT/a.tif"
            })
    void anAssetIsReadOnlyIfItCouldBeNamed(String href) throws IOException {
        try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String items = save(ITEMS.replace(
                    "HREF", href.replace("FOLDER", folder.toString()).replace("PORT", "" + own.getLocalPort())));
            Files.createSymbolicLink(
                    folder.resolve("data/link.tif"), Files.writeString(folder.resolve("secret.tif"), ""));

            assertThatThrownBy(() -> members(items, FileAccess.within(folder.resolve("data")))
                            .get(0)
                            .location()
                            .open())
                    .isInstanceOfSatisfying(
                            RasqlException.class,
                            refusal -> assertThat(refusal.number()).isEqualTo(ErrorCode.FILE_NOT_ALLOWED.number()));
        }
    }

    @Test
    void filesThatComeWithItemsMustBeTheirAssets() throws IOException {
        save(ITEMS.replace("HREF", "red%201.tif"));
        Files.writeString(folder.resolve("data/tci.tif"), "");
        Files.writeString(folder.resolve("data/collection.json"), "{\"type\": \"Collection\"}");
        String all = folder.resolve("data") + "/*";

        assertThat(members(all, FileAccess.any()))
                .singleElement()
                .satisfies(red -> assertThat(red.path()).endsWith("red 1.tif"));
        Files.writeString(folder.resolve("data/other.tif"), "");
        assertThatThrownBy(() -> members(all, FileAccess.any())).hasMessageContaining("other.tif is not an asset");
    }

    @Test
    void aDocumentOnAServerNamesNoLocalFile() throws IOException {
        AtomicReference<String> href = new AtomicReference<>("");
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/stac/search", exchange -> {
            byte[] body = ITEMS.replace("HREF", href.get()).getBytes(StandardCharsets.UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        try {
            String root = "http://127.0.0.1:" + server.getAddress().getPort();
            Map.of("a b.tif", "/stac/a b.tif", "../c/d.tif", "/c/d.tif", folder + "/e.tif", folder + "/e.tif")
                    .forEach((written, meant) -> {
                        href.set(written);
                        assertThat(members(root + "/stac/search?limit=1", FileAccess.any())
                                        .get(0)
                                        .path())
                                .isEqualTo(root + meant);
                    });
            href.set(folder.resolve("e.tif").toUri().toString());
            assertThatThrownBy(() -> members(root + "/stac/search", FileAccess.any()))
                    .hasMessageContaining("comes from a server");
        } finally {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "start_datetime"    | "then"     | neither a datetime
            00:00:00Z           | 00         | is not written as
            1e-4                | 0          | has the scale 0
            1e-4                | "a"        | is not a number
            "href": "HREF",     | ''         | has no href
            "assets"            | "geometry" | not a STAC item
            "features"          | "children" | name the files of its items
            "page2"}]}          | "pa        | not valid JSON, at line 8
            """)
    void mistakesAreNamed(String sound, String mistaken, String message) throws IOException {
        String items = save(ITEMS.replace(sound, mistaken));
        assertThatThrownBy(() -> members(items, FileAccess.any())).hasMessageContainingAll("items.json", message);
    }

    @Test
    void anItemThatIsTooLargeOrTooDeepIsRefused() throws IOException {
        String large = save(ITEMS.replace("\"a\"", " ".repeat(17 << 20) + "1"));
        assertThatThrownBy(() -> members(large, FileAccess.any())).hasMessageContaining("at most 16 MB");
        String deep = save(ITEMS.replace("\"a\"", "[".repeat(100_000)));
        assertThatThrownBy(() -> members(deep, FileAccess.any())).hasMessageContaining("nested");
    }

    @Test
    void damageGivesAssetsOrAClearError() throws IOException {
        Path items = folder.resolve("items.json");
        Damage.survives(ITEMS.getBytes(StandardCharsets.UTF_8), "items.json", 22, 400, copy -> {
            Files.write(items, copy);
            members(items.toString(), FileAccess.any());
        });
    }
}
