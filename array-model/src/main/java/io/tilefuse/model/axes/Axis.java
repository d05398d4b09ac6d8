package io.tilefuse.model.axes;

import java.util.LinkedHashMap;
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

    /** The unit of both axes in a system that has 400 to the turn. They do not count as longitude and latitude. */
    public static final String GRADS = "grads";

    /** Longitudes that differ by this are the same. */
    public static final double TURN = 360;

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

    public Axis renamed(String other) {
        return new Axis(other, role, unit, coordinates, attributes);
    }

    /** This axis with an attribute, or without it if the text is empty. */
    public Axis withText(String attribute, String text) {
        Map<String, Attribute> changed = new LinkedHashMap<>(attributes);
        changed.compute(attribute, (key, old) -> text.isEmpty() ? null : Attribute.of(text));
        return new Axis(name, role, unit, coordinates, changed);
    }

    public Axis withoutCoordinates() {
        return new Axis(name, role, "", Optional.empty(), Map.of());
    }

    /** This axis with other coordinates, if it has any. */
    public Axis map(UnaryOperator<Coordinates> change) {
        return coordinates.map(change).map(this::with).orElse(this);
    }

    /**
     * This axis with the bounds of its cells spelled out, if it lies on a map and its coordinates imply them. They then
     * outlast the loss of a cell's neighbours.
     */
    public Axis bounded() {
        return role != Role.OTHER
                        && coordinates.orElse(null) instanceof ListedNumbers centres
                        && centres.bounds().isEmpty()
                ? ImpliedBounds.of(centres, this)
                        .map(centres::within)
                        .map(this::with)
                        .orElse(this)
                : this;
    }

    /** The reverse of {@link #bounded}: without bounds that say no more than the coordinates do. */
    public Axis withoutImpliedBounds() {
        return coordinates.orElse(null) instanceof ListedNumbers centres && ImpliedBounds.areThoseOf(centres, this)
                ? with(centres.withoutBounds())
                : this;
    }

    /** The numbers of this axis. Longitudes that are in order but for a jump, as 350, 0, 10 are, go on past it. */
    public Numbers unwrapped() {
        Numbers all = numbers().orElseThrow();
        return isLongitude() && all instanceof ListedNumbers listed ? ImpliedBounds.unwrapped(listed) : all;
    }

    /** The rows of a swath may have times beside their places. */
    public Optional<Times> times() {
        return withoutMesh().coordinates.filter(Times.class::isInstance).map(Times.class::cast);
    }

    public Optional<Numbers> numbers() {
        return coordinates.filter(Numbers.class::isInstance).map(Numbers.class::cast);
    }

    public Optional<MeshLines> meshLines() {
        return coordinates.filter(MeshLines.class::isInstance).map(MeshLines.class::cast);
    }

    /** This axis with only its own coordinates, if it lies on a curvilinear grid. */
    public Axis withoutMesh() {
        return meshLines()
                .map(lines -> new Axis(name, role, unit, lines.own(), attributes))
                .orElse(this);
    }

    /** On a curvilinear grid, an axis's own degrees are merely nominal. */
    public boolean isLongitude() {
        return unit.equals(EAST) && meshLines().isEmpty();
    }

    public boolean isLatitude() {
        return unit.equals(NORTH) && meshLines().isEmpty();
    }
}
