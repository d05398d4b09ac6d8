package io.tilefuse.cli.demo;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;

/** Made-up weather for the demo to query in place: monthly temperatures of the globe, in a table for each year. */
final class DemoFiles {
    private static final int FIRST_YEAR = 2011;
    private static final int YEARS = 10;
    private static final double WARMING_PER_YEAR = 0.03;

    private DemoFiles() {}

    static void write(Path folder) throws IOException {
        Files.createDirectories(folder);
        for (int year = 0; year < YEARS; year++) {
            StringBuilder table = new StringBuilder("time,lat,lon,temperature\n");
            for (int month = 1; month <= 12; month++) {
                LocalDate date = LocalDate.of(FIRST_YEAR + year, month, 15);
                for (int lat = -85; lat < 90; lat += 10) {
                    for (int lon = 5; lon < 360; lon += 10) {
                        double celsius =
                                usual(month, Math.toRadians(lat), Math.toRadians(lon)) + WARMING_PER_YEAR * year;
                        table.append(date + "," + lat + "," + lon + "," + Math.round(100 * celsius) / 100.0 + "\n");
                    }
                }
            }
            Files.writeString(folder.resolve((FIRST_YEAR + year) + ".csv"), table);
        }
    }

    private static double usual(int month, double lat, double lon) {
        double winter = Math.cos((month - 1) * Math.PI / 6) * Math.sin(lat);
        return 48 * Math.cos(lat) - 23 - 14 * winter + 3 * Math.sin(2 * lon);
    }
}
