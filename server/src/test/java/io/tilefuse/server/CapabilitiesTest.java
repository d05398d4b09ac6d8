package io.tilefuse.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tilefuse.engine.Settings;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code checks/ogc-clients} holds the documents against their schemas, and has real clients read them. */
class CapabilitiesTest {
    private static final String WMS = "service=WMS&request=GetCapabilities";

    private static RunningServer http;
    private static LayerFixture ows;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        http = new RunningServer(
                folder, Settings.defaults(), ServerSettings.defaults().withAllowedHosts(List.of("maps.example")));
        ows = new LayerFixture(http);
        ows.addGlobe("globe", false);
        Files.delete(ows.addGlobe("linked", true));
        ows.run("create view west as select sel(g, lon(200:350)) units \"<K>\" from globe as g");
        ows.run("create collection empty GreySet");
        ows.run("select <[0:1,0:1] 1,2;3,4> into plain");
        ows.run("select g into gone from globe as g");
        ows.run("create view broken as select g from gone as g");
        ows.run("drop collection gone");
        ows.run("create view cheap as select g from globe as g, plain as p where max_cells(p) > 0");
        ows.run("select <[0:0] 1> into grows");
        ows.run("create view costly as select g from globe as g, grows as p where"
                + " some_cells(marray i in [0:sdom(p)[0].hi, 0:sdom(p)[0].hi] values i[0] >= i[1])");
        ows.run("update grows as p set p assign <[9999:9999] 1>");
    }

    @AfterAll
    static void stop() {
        http.close();
    }

    /** The link's file is gone, so it could not be listed if a cell were read. */
    @ParameterizedTest
    @CsvSource({"WCS, <wcs:CoverageId>, true", "WMS, <Name>, false", "WMTS, <ows:Identifier>, false"})
    void eachArrayIsListedWithoutItsCells(String service, String tag, boolean hasPlain) throws Exception {
        String document = ows.get(WMS + "&service=" + service).text();
        assertThat(document)
                .contains(tag + "globe<", tag + "linked<", tag + "west<", tag + "cheap<")
                .doesNotContain("broken", "empty", "costly");
        assertThat(document.contains(tag + "plain<")).isEqualTo(hasPlain);
    }

    @Test
    void aLayerHasLongitudesAroundGreenwichAndItsDates() throws Exception {
        assertThat(ows.get(WMS).text())
                .contains("CRS=\"EPSG:4326\" minx=\"-90\" miny=\"-180\" maxx=\"90\" maxy=\"180\"")
                .contains("CRS=\"EPSG:4326\" minx=\"-90\" miny=\"-180\" maxx=\"90\" maxy=\"0\"")
                .contains("default=\"2020-01-03T00:00:00.000Z\"", ">2020-01-01T00:00:00.000Z,2020-01-02T")
                .contains("(&lt;K&gt;)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sections=Contents           | <wcs:Contents>           | ServiceIdentification
            acceptVersions=9,2.1.0,2.0.1 | version="2.1.0"         | Exception
            acceptVersions=1.0.0        | VersionNegotiationFailed | Contents
            sections=Rest               | InvalidParameterValue    | <wcs:
            colour=red                  | no parameter colour      | <wcs:
            """)
    void wcsTakesSectionsAndVersions(String parameters, String present, String absent) throws Exception {
        assertThat(ows.get(WMS + "&service=WCS&" + parameters).text())
                .contains(present)
                .doesNotContain(absent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            X-Forwarded-Proto: https                            | https://localhost
            X-Forwarded-Host: maps.example:81, inner            | http://maps.example:81
            Forwarded: for=1.2.3.4;host="maps.example";proto=https | https://maps.example
            X-Forwarded-Prefix: /geo/                           | http://localhost/geo
            X-Forwarded-Host: other.example                     | http://localhost
            X-Forwarded-Host: maps.example@other.example        | http://localhost
            X-Forwarded-Prefix: @other.example                  | http://localhost
            X-Forwarded-Proto: javascript                       | http://localhost
            """)
    void aProxyCanNameOnlyAnAllowedHost(String header, String root) throws Exception {
        assertThat(http.exchange("GET /rasdaman/ows?" + WMS + " HTTP/1.1\r\nHost: localhost\r\n" + header))
                .contains("href=\"" + root + "/rasdaman/ows?\"");
    }

    @Test
    void aPublicUrlCountsBeforeAnyHeader(@TempDir Path folder) throws Exception {
        assertThatThrownBy(() -> ServerSettings.defaults().withPublicUrl("example.org"))
                .hasMessageContaining("not a public URL");
        ServerSettings settings = ServerSettings.defaults().withPublicUrl("https://example.org/geo/");
        try (RunningServer own = new RunningServer(folder, Settings.defaults(), settings)) {
            assertThat(own.exchange(
                            "GET /rasdaman/ows?" + WMS + " HTTP/1.1\r\nHost: example.org\r\nX-Forwarded-Prefix: /x"))
                    .contains("href=\"https://example.org/geo/rasdaman/ows?\"");
        }
    }

    @ParameterizedTest
    @CsvSource({"text/xml", "application/x-www-form-urlencoded"})
    void aRequestMayBeXmlWithNoEntities(String mediaType) throws Exception {
        String request = "<GetCapabilities service='WCS'><Sections><Section>%s</Section></Sections></GetCapabilities>";
        assertThat(post(mediaType, "\uFEFF" + request.formatted("Contents")))
                .contains(">globe<")
                .doesNotContain("ServiceProvider");
        Path secret = Files.writeString(http.dataFolder.resolve("secret"), "Contents");
        String doctype = "<!DOCTYPE a [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]>";
        assertThat(post(mediaType, doctype + request.formatted("&e;"))).contains("SyntaxError", "DOCTYPE");
    }

    private static String post(String mediaType, String body) throws Exception {
        return http.send(http.request("/rasdaman/ows")
                        .header("Content-Type", mediaType)
                        .POST(BodyPublishers.ofString(body)))
                .text();
    }
}
