package io.tilefuse.views.maps;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.zip.GZIPInputStream;

/** Natural Earth's coasts and borders, as {@code make_atlas.py} wrote them. A line has a longitude and a latitude for each point. */
final class Atlas {
    private static final double STEPS_PER_DEGREE = 1000;

    static final List<double[]> COASTS = read("coast");
    static final List<double[]> BORDERS = read("border");

    private Atlas() {}

    private static List<double[]> read(String kind) {
        try (InputStream file =
                new GZIPInputStream(Objects.requireNonNull(Atlas.class.getResourceAsStream("atlas.txt.gz")))) {
            return new String(file.readAllBytes(), US_ASCII)
                    .lines()
                    .filter(line -> line.startsWith(kind))
                    .map(line -> degrees(line.substring(kind.length() + 1).split(" ", -1)))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static double[] degrees(String[] steps) {
        double[] line = new double[steps.length];
        int[] point = new int[2];
        for (int n = 0; n < steps.length; n++) {
            point[n % 2] += Integer.parseInt(steps[n]);
            line[n] = point[n % 2] / STEPS_PER_DEGREE;
        }
        return line;
    }
}
