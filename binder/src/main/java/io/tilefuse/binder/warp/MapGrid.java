package io.tilefuse.binder.warp;

import io.tilefuse.binder.map.Ruler;
import io.tilefuse.geometry.crs.CrsDefinition;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.mesh.MeshWindow;
import io.tilefuse.model.space.Domain;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the cells of a map lie.
 *
 * @param x the centres of its columns, with their edges
 * @param inDegrees whether x and y are longitudes and latitudes, even if there is no system
 * @param mesh of a curvilinear grid, whose x and y then count its columns and rows
 */
public record MapGrid(
        Numbers x,
        Numbers y,
        boolean inDegrees,
        @Nullable Crs crs,
        @Nullable Rotation rotation,
        @Nullable MeshWindow mesh)
        implements Serializable {
    private static final double TURN_IN_GRADS = 400;

    public static MapGrid of(Axis x, Axis y, Optional<Crs> stated, Optional<Rotation> rotation) {
        Optional<MeshWindow> window = MeshAxes.ofMap(List.of(x, y)).map(MeshAxes::window);
        if (window.isPresent()) {
            return new MapGrid(
                    new RegularNumbers(0, 1, window.get().columns()),
                    new RegularNumbers(0, 1, window.get().rows()),
                    false,
                    ReferenceSystems.WGS84,
                    null,
                    window.get());
        }
        return new MapGrid(
                Ruler.cellsOf(x),
                Ruler.cellsOf(y),
                x.isLongitude() && y.isLatitude(),
                ReferenceSystems.ofAxes(stated, x, y).orElse(null),
                rotation.orElse(null),
                null);
    }

    /** The grid that has a system's coordinates on its axes. */
    public static MapGrid of(Numbers x, Numbers y, Optional<Crs> crs) {
        return new MapGrid(x, y, crs.filter(ReferenceSystems::isGeographic).isPresent(), crs.orElse(null), null, null);
    }

    public Optional<Crs> system() {
        return Optional.ofNullable(crs);
    }

    Domain cells() {
        return Domain.ofExtents(y.size(), x.size());
    }

    /** A whole turn, if the system's coordinates are angles on the globe. Otherwise 0. */
    double turn() {
        if (inDegrees) {
            return Axis.TURN;
        }
        return system().flatMap(ReferenceSystems::definition)
                .filter(CrsDefinition::isAngular)
                .map(system -> system.isInGrads() ? TURN_IN_GRADS : Axis.TURN)
                .orElse(0.0);
    }

    /** How much the system's x grows in a turn around the globe, if its map can go on past its edge. Otherwise 0. */
    public double period() {
        return turn() > 0 || crs == null || Transform.obstacle(crs).isPresent()
                ? turn()
                : Math.abs(Transform.between(ReferenceSystems.WGS84, crs).period());
    }

    /** The period of the coordinates on the x axis. There is none if they are not the system's. */
    double axisPeriod() {
        return isUpright() ? period() : 0;
    }

    /** Whether the coordinates on its axes are the system's. Those of a rotated or a curvilinear grid are not. */
    public boolean isUpright() {
        return rotation == null && mesh == null;
    }

    /** The point of the system that has these coordinates on the axes. */
    double[] point(double alongX, double alongY) {
        return rotation == null ? new double[] {alongX, alongY} : rotation.point(alongX, alongY);
    }

    double[] middle() {
        return point((x.get(0) + x.get(x.size() - 1)) / 2, (y.get(0) + y.get(y.size() - 1)) / 2);
    }

    void describe(LongConsumer numbers) {
        for (Numbers axis : List.of(x, y)) {
            numbers.accept(axis.size());
            Coordinates.listing(axis.size())
                    .boxed()
                    .flatMapToDouble(n -> DoubleStream.of(axis.get(n), axis.start(n), axis.end(n)))
                    .mapToLong(Double::doubleToLongBits)
                    .forEach(numbers);
        }
        if (mesh != null) {
            mesh.describe(numbers);
        }
        String rest = inDegrees + " " + crs + " " + rotation;
        numbers.accept(rest.length());
        rest.chars().asLongStream().forEach(numbers);
    }

    @Override
    public String toString() {
        return x.size() + " by " + y.size()
                + (mesh != null
                        ? ", curvilinear"
                        : system().map(known -> " in " + ReferenceSystems.describe(known))
                                .orElse(""));
    }

    /** One of its axes, named as those of a new grid are. */
    public Axis axis(Axis.Role role) {
        String name = role == Axis.Role.X ? (inDegrees ? "lon" : "x") : (inDegrees ? "lat" : "y");
        return new Axis(
                name, role, ReferenceSystems.unit(system(), role), Optional.of(role == Axis.Role.X ? x : y), Map.of());
    }
}
