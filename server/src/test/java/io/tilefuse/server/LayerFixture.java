package io.tilefuse.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.tilefuse.api.Import;
import io.tilefuse.server.RunningServer.Answer;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.imageio.ImageIO;

/**
 * A small globe with no CRS, whose longitudes run from 0 to 360 and whose rows run northwards, and ways to ask for its maps.
 * Its 4 by 2 cells are 90 degrees wide. A cell holds 100 × its day + 10 × its row + its column.
 */
record LayerFixture(RunningServer http) {
    /** Of the world, with a pixel for each cell. */
    static final String WORLD = "service=WMS&version=1.3.0&request=GetMap&format=image/png&transparent=true"
            + "&crs=EPSG:4326&bbox=-90,-180,90,180&width=4&height=2";

    /** The last day's cells as that map has them. The one at 45 S 45 E is missing. */
    static final int[] LAST_DAY = {212, 213, 210, 211, 202, 203, -1, 201};

    Path addGlobe(String name, boolean linked) throws IOException {
        StringBuilder table = new StringBuilder("time,lat,lon,heat\n");
        for (int cell = 0; cell < 24; cell++) {
            int day = cell / 8;
            int row = cell / 4 % 2;
            int column = cell % 4;
            String value = cell == 16 ? "" : (100 * day + 10 * row + column) + ".0";
            table.append("2020-01-0%d,%d,%d,%s\n".formatted(day + 1, 90 * row - 45, 90 * column + 45, value));
        }
        Path file = Files.writeString(http.dataFolder.resolve(name + ".csv"), table);
        http.database.importFiles(Import.of(name, List.of(file)).withLink(linked));
        return file;
    }

    void run(String statement) {
        http.database.execute(statement).close();
    }

    /** A later value of a parameter replaces an earlier one. */
    static String encoded(String pairs) {
        return Stream.of(pairs.split("&"))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1], (first, later) -> later))
                .entrySet()
                .stream()
                .map(pair -> pair.getKey() + "=" + URLEncoder.encode(pair.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
    }

    HttpRequest.Builder request(String pairs) {
        return http.request("/rasdaman/ows?" + encoded(pairs));
    }

    Answer get(String pairs) throws Exception {
        return http.send(request(pairs));
    }

    HttpRequest.Builder style(String action, String pairs) {
        return http.request("/rasdaman/admin/layer/style/" + action)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(BodyPublishers.ofString(encoded(pairs)));
    }

    BufferedImage picture(String pairs) throws Exception {
        Answer answer = get(pairs);
        assertThat(answer.status()).as(answer.text()).isEqualTo(200);
        return ImageIO.read(new ByteArrayInputStream(answer.bytes()));
    }

    /** As 0xAARRGGBB. */
    int[] pixels(String pairs) throws Exception {
        BufferedImage map = picture(pairs);
        return map.getRGB(0, 0, map.getWidth(), map.getHeight(), null, 0, map.getWidth());
    }

    /** The values that a map shows, from 0 to 254, or -1 where it is transparent. A ramp has a shade for each. */
    int[] values(String pairs) throws Exception {
        int[] pixels = pixels(pairs + "&colormap=000000,0000fe&range=0,254");
        Arrays.setAll(pixels, n -> pixels[n] >>> 24 == 0 ? -1 : pixels[n] & 0xff);
        return pixels;
    }
}
