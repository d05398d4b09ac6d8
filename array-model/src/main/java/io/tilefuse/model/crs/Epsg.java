package io.tilefuse.model.crs;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/** The copy of the EPSG registry that comes with proj4j. A look-up scans a file, so answers are kept. */
final class Epsg {
    private static final int MOST_KEPT = 1024;
    private static final Map<String, String> FOUND = new ConcurrentHashMap<>();

    private Epsg() {}

    /** The PROJ string, or empty. */
    static String proj(int code) {
        return line("/proj4/nad/epsg", "<" + code + ">").replace("<>", "").strip();
    }

    /** WKT 1, or empty. */
    static String wkt(int code) {
        return line("/proj4/wkt/epsg.properties", code + "=");
    }

    private static String line(String resource, String start) {
        if (FOUND.size() > MOST_KEPT) {
            FOUND.clear();
        }
        return FOUND.computeIfAbsent(start, key -> {
            InputStream file = Objects.requireNonNull(Epsg.class.getResourceAsStream(resource), resource);
            try (BufferedReader in = new BufferedReader(new InputStreamReader(file, StandardCharsets.UTF_8))) {
                return in.lines()
                        .filter(line -> line.startsWith(start))
                        .findFirst()
                        .map(line -> line.substring(start.length()))
                        .orElse("");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
