package io.tilefuse.geometry.crs;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The figure of the earth, and where it lies.
 *
 * @param inverseFlattening 0 for a sphere
 * @param primeMeridian in degrees east of Greenwich
 * @param toWgs84 the seven Helmert parameters, or none if they are not known
 * @param datum the code of a registered geographic system, whose shifts then count instead. Otherwise empty
 */
public record Earth(
        double semiMajor, double inverseFlattening, double primeMeridian, List<Double> toWgs84, String datum) {
    public static final Earth WGS84 = new Earth(6378137, 298.257223563, 0, DatumShift.NONE, "EPSG:4326");

    public Earth {
        if (!toWgs84.isEmpty() && toWgs84.size() != 7) {
            toWgs84 = Stream.concat(toWgs84.stream(), DatumShift.NONE.stream())
                    .limit(7)
                    .toList();
        }
    }

    /** One whose datum is not known. */
    public static Earth of(double semiMajor, double inverseFlattening, double primeMeridian) {
        return new Earth(semiMajor, inverseFlattening, primeMeridian, List.of(), "");
    }

    public static double inverseFlattening(double semiMajor, double semiMinor) {
        return semiMajor == semiMinor ? 0 : semiMajor / (semiMajor - semiMinor);
    }

    /** Takes the parameters that describe the earth out of those of a PROJ string. */
    static Earth take(Map<String, String> words) {
        Optional<Earth> datum = Optional.ofNullable(words.remove("datum"))
                .map(name -> CrsRegistry.datum(name).orElseThrow());
        Earth named = Optional.ofNullable(words.remove("ellps"))
                .filter(name -> datum.isEmpty())
                .map(name -> CrsRegistry.ellipsoid(name).orElseThrow())
                .orElse(datum.orElse(WGS84));
        double major = named.semiMajor;
        double inverse = named.inverseFlattening;
        boolean hasShape = datum.isPresent() || !named.equals(WGS84);
        for (String key : List.of("a", "es", "b", "f", "rf", "R")) {
            String word = words.remove(key);
            if (word != null) {
                double value = Double.parseDouble(word);
                major = key.equals("a") || key.equals("R") ? value : major;
                inverse = switch (key) {
                    case "a" -> hasShape ? inverse : 0;
                    case "es" -> inverseFlattening(1, Math.sqrt(1 - value));
                    case "b" -> inverseFlattening(major, value);
                    case "f" -> value == 0 ? 0 : 1 / value;
                    case "rf" -> value;
                    default -> 0;
                };
            }
        }
        String meridian = Objects.requireNonNullElse(words.remove("pm"), "0");
        String shift = words.remove("towgs84");
        Earth earth = of(
                major,
                inverse,
                Character.isLetter(meridian.charAt(0))
                        ? CrsRegistry.meridian(meridian).orElseThrow()
                        : Double.parseDouble(meridian));
        // The null grid says that degrees are those of WGS 84, which is how a datum that is not known is treated.
        if (words.remove("nadgrids", "@null")) {
            return earth;
        }
        return shift == null
                ? earth.within(datum)
                : earth.shifted(Stream.of(shift.split(",")).map(Double::valueOf).toList());
    }

    /** This earth in a registered datum, unless that has another figure. */
    public Earth within(Optional<Earth> registered) {
        return registered
                .filter(this::hasFigureOf)
                .map(known -> Math.abs(known.primeMeridian - primeMeridian) < 1e-5
                        ? known
                        : new Earth(semiMajor, inverseFlattening, primeMeridian, known.toWgs84, known.datum))
                .orElse(this);
    }

    /** With these parameters in the place of what was known of its datum, if there are any. */
    public Earth shifted(List<Double> helmert) {
        return helmert.isEmpty() ? this : new Earth(semiMajor, inverseFlattening, primeMeridian, helmert, "");
    }

    /** The ways to WGS 84, with the best first. */
    List<DatumShift> shifts() {
        if (datum.isEmpty() || datum.equals(WGS84.datum)) {
            return toWgs84.isEmpty() ? List.of() : List.of(DatumShift.everywhere(toWgs84));
        }
        return CrsRegistry.geodetic(datum).orElseThrow().shifts();
    }

    public boolean isSphere() {
        return inverseFlattening == 0;
    }

    public double semiMinor() {
        return isSphere() ? semiMajor : semiMajor - semiMajor / inverseFlattening;
    }

    public boolean isWgs84() {
        return primeMeridian == 0
                && hasFigureOf(WGS84)
                && Math.abs(inverseFlattening - WGS84.inverseFlattening) < 1e-7
                && (datum.isEmpty() ? sameShift(toWgs84, DatumShift.NONE) : datum.equals(WGS84.datum));
    }

    boolean hasFigureOf(Earth other) {
        return Math.abs(semiMajor - other.semiMajor) < 0.01 && Math.abs(semiMinor() - other.semiMinor()) < 0.01;
    }

    /** A datum that is not known contradicts none. */
    boolean matches(Earth other) {
        if (!hasFigureOf(other) || Math.abs(primeMeridian - other.primeMeridian) > 1e-7) {
            return false;
        }
        if (toWgs84.isEmpty() || other.toWgs84.isEmpty() || sameShift(toWgs84, other.toWgs84)) {
            return true;
        }
        return datum.isEmpty() ? other.publishes(toWgs84) : other.datum.isEmpty() && publishes(other.toWgs84);
    }

    private boolean publishes(List<Double> helmert) {
        return shifts().stream().anyMatch(shift -> sameShift(shift.helmert(), helmert));
    }

    private static boolean sameShift(List<Double> one, List<Double> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size()).allMatch(n -> Math.abs(one.get(n) - other.get(n)) < 0.01);
    }

    String shiftText() {
        return toWgs84.stream().map(CrsDefinition::spell).collect(Collectors.joining(","));
    }

    /** As PROJ parameters. */
    @Override
    public String toString() {
        if (isWgs84()) {
            return "+datum=WGS84";
        }
        if (primeMeridian == 0 && (datum.equals("EPSG:4267") || datum.equals("EPSG:4269"))) {
            return datum.equals("EPSG:4267") ? "+datum=NAD27" : "+datum=NAD83";
        }
        return "+a=" + CrsDefinition.spell(semiMajor)
                + (isSphere()
                        ? " +b=" + CrsDefinition.spell(semiMajor)
                        : " +rf=" + CrsDefinition.spell(inverseFlattening))
                + (primeMeridian == 0 ? "" : " +pm=" + CrsDefinition.spell(primeMeridian))
                + (toWgs84.isEmpty() ? "" : " +towgs84=" + shiftText());
    }
}
