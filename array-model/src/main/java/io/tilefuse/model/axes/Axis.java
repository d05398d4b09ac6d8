package io.tilefuse.model.axes;

import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What one axis stands for.
 *
 * @param name empty if it has none
 * @param unit as CF spells it, or empty. Longitude is {@link #EAST} and latitude {@link #NORTH}. Times have none
 */
public record Axis(
        String name, Role role, String unit, Optional<Coordinates> coordinates, Map<String, Attribute> attributes) {
    public static final String EAST = "degrees_east";
    public static final String NORTH = "degrees_north";

    /** An axis's place in a map or a picture, which needs no coordinates. */
    public enum Role {
        X,
        Y,
        OTHER
    }

    public Axis {
        attributes = Attribute.copyOf(attributes);
    }

    public static Axis named(String name) {
        return new Axis(name, Role.OTHER, "", Optional.empty(), Map.of());
    }

    public static Axis of(String name, Coordinates coordinates) {
        return named(name).with(coordinates);
    }

    public Axis with(Coordinates others) {
        return new Axis(name, role, unit, Optional.of(others), attributes);
    }

    public Axis withoutCoordinates() {
        return new Axis(name, role, "", Optional.empty(), Map.of());
    }

    /** This axis with other coordinates, if it has any. */
    public Axis map(UnaryOperator<Coordinates> change) {
        return coordinates.map(change).map(this::with).orElse(this);
    }

    public Optional<Times> times() {
        return coordinates.filter(Times.class::isInstance).map(Times.class::cast);
    }

    public Optional<Numbers> numbers() {
        return coordinates.filter(Numbers.class::isInstance).map(Numbers.class::cast);
    }

    public boolean isLongitude() {
        return unit.equals(EAST);
    }

    public boolean isLatitude() {
        return unit.equals(NORTH);
    }
}
