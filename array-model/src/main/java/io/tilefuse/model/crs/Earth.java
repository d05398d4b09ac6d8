package io.tilefuse.model.crs;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.locationtech.proj4j.Registry;
import org.locationtech.proj4j.datum.Datum;
import org.locationtech.proj4j.datum.Ellipsoid;

/**
 * The figure of the earth, and where it lies.
 *
 * @param inverseFlattening 0 for a sphere
 * @param primeMeridian in degrees east of Greenwich
 * @param toWgs84 the seven Helmert parameters, or none if the datum is not known
 */
public record Earth(double semiMajor, double inverseFlattening, double primeMeridian, List<Double> toWgs84) {
    private static final List<Double> NO_SHIFT = Collections.nCopies(7, 0.0);
    public static final Earth WGS84 = new Earth(6378137, 298.257223563, 0, NO_SHIFT);

    private static final Map<String, Double> MERIDIANS = Map.ofEntries(
            Map.entry("greenwich", 0.0),
            Map.entry("lisbon", -9.131906111111),
            Map.entry("paris", 2.337229166667),
            Map.entry("bogota", -74.080916666667),
            Map.entry("madrid", -3.687938888889),
            Map.entry("rome", 12.452333333333),
            Map.entry("bern", 7.439583333333),
            Map.entry("jakarta", 106.807719444444),
            Map.entry("ferro", -17.666666666667),
            Map.entry("brussels", 4.367975),
            Map.entry("stockholm", 18.058277777778),
            Map.entry("athens", 23.7163375),
            Map.entry("oslo", 10.722916666667));

    /** NAD27 is defined by grids, which we lack. This is its mean shift over the United States. */
    private static final List<Double> NAD27 = List.of(-8.0, 160.0, 176.0);

    public Earth {
        if (!toWgs84.isEmpty()) {
            toWgs84 =
                    Stream.concat(toWgs84.stream(), NO_SHIFT.stream()).limit(7).toList();
        }
    }

    public static double inverseFlattening(double semiMajor, double semiMinor) {
        return semiMajor == semiMinor ? 0 : semiMajor / (semiMajor - semiMinor);
    }

    /** Takes the parameters that describe the earth out of those of a PROJ string. */
    static Earth take(Map<String, String> words) {
        Earth named = named(words.remove("datum"), words.remove("ellps"));
        double major = named.semiMajor;
        double inverse = named.inverseFlattening;
        for (String key : List.of("a", "b", "f", "rf", "R")) {
            String word = words.remove(key);
            if (word != null) {
                double value = Double.parseDouble(word);
                major = key.equals("a") || key.equals("R") ? value : major;
                inverse = switch (key) {
                    case "b" -> inverseFlattening(major, value);
                    case "f" -> value == 0 ? 0 : 1 / value;
                    case "rf" -> value;
                    default -> 0;
                };
            }
        }
        String meridian = Objects.requireNonNullElse(words.remove("pm"), "0");
        String shift = words.remove("towgs84");
        return new Earth(
                major,
                inverse,
                Optional.ofNullable(MERIDIANS.get(meridian)).orElseGet(() -> Double.valueOf(meridian)),
                shift == null
                        ? named.toWgs84
                        : Stream.of(shift.split(",")).map(Double::valueOf).toList());
    }

    private static Earth named(@Nullable String datumName, @Nullable String ellipsoidName) {
        if ("WGS84".equals(datumName) || (datumName == null && ellipsoidName == null)) {
            return datumName == null ? WGS84.shifted(List.of()) : WGS84;
        }
        Registry registry = new Registry();
        Datum datum = datumName == null ? null : registry.getDatum(datumName);
        Ellipsoid figure = datum == null ? registry.getEllipsoid(ellipsoidName) : datum.getEllipsoid();
        if (figure == null || (datum == null && datumName != null)) {
            throw new IllegalArgumentException("no such datum or ellipsoid");
        }
        Earth earth = new Earth(figure.getA(), inverseFlattening(figure.getA(), figure.getB()), 0, List.of());
        return datum == null
                ? earth
                : earth.shifted("NAD27".equals(datumName) ? NAD27 : helmert(datum.getTransformToWGS84()));
    }

    /** proj4j holds radians and a factor, where every spelling has seconds of arc and parts per million. */
    private static List<Double> helmert(double[] held) {
        return IntStream.range(0, held.length)
                .mapToObj(n -> n < 3 ? held[n] : n < 6 ? Math.toDegrees(held[n]) * 3600 : (held[n] - 1) * 1e6)
                .toList();
    }

    public Earth shifted(List<Double> helmert) {
        return new Earth(semiMajor, inverseFlattening, primeMeridian, helmert);
    }

    public boolean isSphere() {
        return inverseFlattening == 0;
    }

    public double semiMinor() {
        return isSphere() ? semiMajor : semiMajor - semiMajor / inverseFlattening;
    }

    public boolean isWgs84() {
        return matches(WGS84) && !toWgs84.isEmpty() && Math.abs(inverseFlattening - WGS84.inverseFlattening) < 1e-7;
    }

    /** A datum that is not known contradicts none. */
    boolean matches(Earth other) {
        return Math.abs(semiMajor - other.semiMajor) < 0.01
                && Math.abs(semiMinor() - other.semiMinor()) < 0.01
                && Math.abs(primeMeridian - other.primeMeridian) < 1e-7
                && IntStream.range(0, Math.min(toWgs84.size(), other.toWgs84.size()))
                        .allMatch(n -> Math.abs(toWgs84.get(n) - other.toWgs84.get(n)) < 0.01);
    }

    String shiftText() {
        return toWgs84.stream().map(Definition::spell).collect(Collectors.joining(","));
    }

    /** As PROJ parameters. */
    @Override
    public String toString() {
        if (isWgs84()) {
            return "+datum=WGS84";
        }
        return "+a=" + Definition.spell(semiMajor)
                + (isSphere() ? " +b=" + Definition.spell(semiMajor) : " +rf=" + Definition.spell(inverseFlattening))
                + (primeMeridian == 0 ? "" : " +pm=" + Definition.spell(primeMeridian))
                + (toWgs84.isEmpty() ? "" : " +towgs84=" + shiftText());
    }
}
