package io.tilefuse.geometry.crs;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.geometry.crs.projection.MapSheet;
import io.tilefuse.model.axes.Crs;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Carries points from one system into another. A point is an array of x and y, which are replaced, and both by NaN if
 * it has no place. A transform is immutable, so threads may share it, and it allocates nothing for a point.
 */
public final class Transform {
    private static final Transform IDENTITY = new Transform();

    private final ProjectedPlane source;
    private final ProjectedPlane target;
    private final @Nullable Datum leaving;
    private final @Nullable Datum entering;

    private Transform() {
        this.source = new ProjectedPlane(CrsDefinition.geographic(Earth.WGS84));
        this.target = source;
        this.leaving = null;
        this.entering = null;
    }

    private Transform(ProjectedPlane source, @Nullable Datum leaving, @Nullable Datum entering, ProjectedPlane target) {
        this.source = source;
        this.target = target;
        this.leaving = leaving;
        this.entering = entering;
    }

    /** Refuses a system that cannot be computed, unless both are the same. */
    public static Transform between(Crs from, Crs to) {
        if (ReferenceSystems.same(from, to)) {
            return IDENTITY;
        }
        ProjectedPlane source = chart(from);
        ProjectedPlane target = chart(to);
        Earth one = ReferenceSystems.definition(from).orElseThrow().earth();
        Earth other = ReferenceSystems.definition(to).orElseThrow().earth();
        List<DatumShift> out = one.shifts();
        List<DatumShift> in = other.shifts();
        // Without both datums, longitude and latitude are taken to be the same on both, as PROJ does.
        return out.isEmpty() || in.isEmpty() || (out.equals(in) && one.hasFigureOf(other))
                ? new Transform(source, null, null, target)
                : new Transform(source, new Datum(one, out), new Datum(other, in), target);
    }

    /** Why points cannot be carried into or out of a system, if they cannot. */
    public static Optional<String> obstacle(Crs crs) {
        try {
            new ProjectedPlane(ReferenceSystems.understood(crs));
            return Optional.empty();
        } catch (IllegalArgumentException reason) {
            return Optional.of(String.valueOf(reason.getMessage()));
        }
    }

    private static ProjectedPlane chart(Crs crs) {
        try {
            return new ProjectedPlane(ReferenceSystems.understood(crs));
        } catch (IllegalArgumentException reason) {
            throw ErrorCode.NOT_SUPPORTED
                    .error(
                            "points cannot be carried into or out of the system %s: %s",
                            ReferenceSystems.describe(crs), String.valueOf(reason.getMessage()))
                    .advise("Give the coordinates in the array's own system, or warp the file to another one.");
        }
    }

    public Transform inverse() {
        return isIdentity() ? this : new Transform(target, entering, leaving, source);
    }

    /** Whether the two systems are the same. Such a transform has no sheet and no period. */
    public boolean isIdentity() {
        return source.equals(target);
    }

    public double[] apply(double x, double y) {
        double[] point = {x, y};
        apply(point);
        return point;
    }

    /** A longitude comes out between -180 and 180, and so does what stands for one on a cylinder. */
    public void apply(double[] point) {
        if (!isIdentity()) {
            carry(point);
            target.project(point);
            settle(point);
        }
    }

    /** How much the target's x grows in a turn around the globe, if its map can go on past its edge. Otherwise 0. */
    public double period() {
        return isIdentity() ? 0 : target.period();
    }

    /** Of the target's x that are the same place, the one that is nearest to another x. */
    public double nearest(double x, double near) {
        return period() == 0 ? x : x + period() * Math.rint((near - x) / period());
    }

    /** The part of the globe that the target maps in one piece. */
    public MapSheet sheet() {
        return target.sheet();
    }

    /** From the source to the longitude and latitude of the target's sheet, though the point may lie off that. */
    public void sourceToSheet(double[] point) {
        carry(point);
        target.sheet().enter(point);
        settle(point);
    }

    /** Does not wrap the longitude, so the two sides of the sheet's cut stay apart. */
    public void sheetToTarget(double[] point) {
        target.sheet().leave(point);
        target.project(point);
        settle(point);
    }

    public void sheetToSource(double[] point) {
        target.sheet().leave(point);
        target.uncentre(point);
        if (leaving != null && entering != null) {
            entering.toWgs84(point);
            leaving.fromWgs84(point);
        }
        source.centre(point);
        source.project(point);
        settle(point);
    }

    private void carry(double[] point) {
        source.unproject(point);
        source.uncentre(point);
        if (leaving != null && entering != null) {
            leaving.toWgs84(point);
            entering.fromWgs84(point);
        }
        target.centre(point);
    }

    private static void settle(double[] point) {
        if (!Double.isFinite(point[0] + point[1])) {
            point[0] = Double.NaN;
            point[1] = Double.NaN;
        }
    }
}
