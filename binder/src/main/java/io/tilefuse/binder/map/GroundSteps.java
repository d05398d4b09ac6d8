package io.tilefuse.binder.map;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.geometry.crs.CrsDefinition;
import io.tilefuse.geometry.crs.Earth;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/**
 * How far it is on the ground from each cell's neighbour before it to the one after it, along the two axes of a map. The
 * distances are in the unit of the heights, and negative where an axis runs west or south.
 */
final class GroundSteps {
    private final Axis x;
    private final Axis y;
    private final Optional<Crs> crs;
    private final Optional<CrsDefinition> system;
    private final double metresPerHeight;

    /** Heights with no unit of length are in metres. */
    GroundSteps(MapAxes map, String heightUnit) {
        this.x = map.xAxis();
        this.y = map.yAxis();
        this.crs = ReferenceSystems.ofAxes(map.array().frame().crs(), x, y);
        this.system = crs.flatMap(ReferenceSystems::definition);
        this.metresPerHeight = LengthUnits.metres(heightUnit).orElse(1.0);
    }

    /** Whether the last column lies beside the first. */
    boolean goesRound() {
        Numbers all = x.unwrapped();
        double step = Math.abs(all.spacing().orElse(0));
        return x.isLongitude() && Math.abs(step * (double) all.size() - Axis.TURN) < step / 100;
    }

    Expr eastwards(Index column, Index row) {
        Expr across = spans(x, column);
        return isAngular() ? Exprs.multiply(across, ofEachRow(this::alongParallel, row)) : scaled(across, x);
    }

    Expr northwards(Index row) {
        Expr across = spans(y, row);
        return isAngular() ? Exprs.multiply(across, ofEachRow(this::alongMeridian, row)) : scaled(across, y);
    }

    private boolean isAngular() {
        return y.isLatitude() || system.filter(CrsDefinition::isAngular).isPresent();
    }

    /** Coordinates whose unit nothing tells are in that of the heights. */
    private Expr scaled(Expr across, Axis axis) {
        double metres = system.map(
                        known -> known.metres() * ReferenceSystems.metresPerScanAngle(crs.orElseThrow(), axis))
                .or(() -> LengthUnits.metres(axis.unit()))
                .orElse(metresPerHeight);
        return Exprs.multiply(across, Constant.of(Atom.DOUBLE, metres / metresPerHeight));
    }

    /** The difference of the neighbours' coordinates. Beside a gap in the map it is NaN. */
    private static Expr spans(Axis axis, Index offset) {
        Numbers all = Ruler.cellsOf(axis);
        if (all.spacing().isPresent()) {
            return Constant.of(Atom.DOUBLE, 2 * all.spacing().getAsDouble());
        }
        double[] spans = Coordinates.listing(all.size())
                .mapToDouble(n -> n > 0 && n < all.size() - 1 && meet(all, n - 1) == meet(all, n) && isBetween(all, n)
                        ? all.get(n + 1) - all.get(n - 1)
                        : Double.NaN)
                .toArray();
        return LookupTables.read(Atom.DOUBLE, spans, offset);
    }

    private static boolean isBetween(Numbers all, long n) {
        return (all.get(n + 1) - all.get(n)) * (all.get(n) - all.get(n - 1)) > 0;
    }

    private static boolean meet(Numbers all, long n) {
        return Math.max(all.start(n), all.start(n + 1)) - Math.min(all.end(n), all.end(n + 1)) <= all.slack(n);
    }

    /** The length of one unit of angle in each row, from the radius that a function gives for its latitude. */
    private Expr ofEachRow(DoubleUnaryOperator radius, Index row) {
        double radians = Math.PI / (system.filter(CrsDefinition::isInGrads).isPresent() ? 200 : 180);
        Numbers all = y.numbers().orElseThrow();
        return LookupTables.read(
                Atom.DOUBLE,
                Coordinates.listing(all.size())
                        .mapToDouble(n -> radius.applyAsDouble(all.get(n) * radians) * radians / metresPerHeight)
                        .toArray(),
                row);
    }

    private double alongParallel(double latitude) {
        return earth().semiMajor() * Math.cos(latitude) / Math.sqrt(flatness(latitude));
    }

    private double alongMeridian(double latitude) {
        return Math.pow(earth().semiMinor(), 2) / earth().semiMajor() / Math.pow(flatness(latitude), 1.5);
    }

    /** One less the square of the eccentricity times the sine. */
    private double flatness(double latitude) {
        return 1 - (1 - Math.pow(earth().semiMinor() / earth().semiMajor(), 2)) * Math.pow(Math.sin(latitude), 2);
    }

    private Earth earth() {
        return system.map(CrsDefinition::earth).orElse(Earth.WGS84);
    }
}
