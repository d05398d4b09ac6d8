package io.tilefuse.model.crs;

import io.tilefuse.api.RasqlException;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Crs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.locationtech.proj4j.BasicCoordinateTransform;
import org.locationtech.proj4j.CRSFactory;
import org.locationtech.proj4j.CoordinateReferenceSystem;
import org.locationtech.proj4j.CoordinateTransform;
import org.locationtech.proj4j.Proj4jException;
import org.locationtech.proj4j.ProjCoordinate;

/** Carries points from one system into another. One transform serves one thread. */
public final class Transform {
    /** proj4j has no formula for these on an ellipsoid, and would silently take a sphere. */
    private static final Set<String> ONLY_ON_A_SPHERE = Set.of("sinu", "ortho", "gnom", "eqdc");

    private final List<Consumer<ProjCoordinate>> steps = new ArrayList<>();

    private Transform() {}

    /** Refuses a system that cannot be computed. */
    public static Transform between(Crs from, Crs to) {
        Transform transform = new Transform();
        if (ReferenceSystems.same(from, to)) {
            return transform;
        }
        Definition source = ReferenceSystems.definition(from).orElseThrow(() -> notComputed(from));
        Definition target = ReferenceSystems.definition(to).orElseThrow(() -> notComputed(to));
        // Without both datums, longitude and latitude are taken to be the same on both, as PROJ does.
        boolean shifts =
                !source.earth().toWgs84().isEmpty() && !target.earth().toWgs84().isEmpty();
        if (isRotated(source)) {
            transform.steps.add(
                    point -> turn(point, source.get("o_lon_p"), 90 - source.get("o_lat_p"), source.get("lon_0")));
        }
        transform.add(system(source, from), system(Definition.geographic(source.earth()), from));
        if (shifts) {
            transform.add(
                    system(Definition.geographic(source.earth()), from),
                    system(Definition.geographic(target.earth()), to));
        } else {
            transform.steps.add(point ->
                    point.x += source.earth().primeMeridian() - target.earth().primeMeridian());
        }
        transform.add(system(Definition.geographic(target.earth()), to), system(target, to));
        if (isRotated(target)) {
            transform.steps.add(
                    point -> turn(point, target.get("lon_0"), target.get("o_lat_p") - 90, target.get("o_lon_p")));
        }
        return transform;
    }

    /** The point in the other system, x first. Both numbers are NaN if it has no place there. */
    public double[] apply(double x, double y) {
        ProjCoordinate point = new ProjCoordinate(x, y, 0);
        try {
            steps.forEach(step -> step.accept(point));
        } catch (Proj4jException | IllegalStateException outside) {
            point.x = Double.NaN;
        }
        return Double.isFinite(point.x + point.y)
                ? new double[] {point.x, point.y}
                : new double[] {Double.NaN, Double.NaN};
    }

    private void add(CoordinateReferenceSystem from, CoordinateReferenceSystem to) {
        if (from.getParameterString().equals(to.getParameterString())) {
            return;
        }
        CoordinateTransform library = new BasicCoordinateTransform(from, to);
        boolean fromDegrees = from.isGeographic();
        steps.add(point -> {
            double x = fromDegrees && Math.abs(point.x) > 180 ? Math.IEEEremainder(point.x, 360) : point.x;
            library.transform(new ProjCoordinate(x, point.y, 0), point);
        });
    }

    private static boolean isRotated(Definition system) {
        return system.projection().equals(Definition.ROTATED)
                && Definition.GEOGRAPHIC.equals(system.flags().get("o_proj"));
    }

    /** Turns the globe: brings one meridian to the front, tilts the front north, and calls it another meridian. */
    private static void turn(ProjCoordinate point, double from, double tilt, double to) {
        double longitude = Math.toRadians(point.x - from);
        double latitude = Math.toRadians(point.y);
        double sin = Math.sin(Math.toRadians(tilt));
        double cos = Math.cos(Math.toRadians(tilt));
        double front = Math.cos(latitude) * Math.cos(longitude);
        double east = Math.cos(latitude) * Math.sin(longitude);
        double north = Math.sin(latitude);
        point.x = Math.IEEEremainder(Math.toDegrees(Math.atan2(east, front * cos - north * sin)) + to, 360);
        point.y = Math.toDegrees(Math.asin(Math.max(-1, Math.min(1, front * sin + north * cos))));
    }

    private static CoordinateReferenceSystem system(Definition system, Crs crs) {
        Earth earth = system.earth();
        String projection = system.projection();
        if ((ONLY_ON_A_SPHERE.contains(projection) && !earth.isSphere())
                || (projection.equals("eqc") && (system.get("lat_ts") != 0 || system.get("lat_0") != 0))) {
            throw notComputed(crs);
        }
        Map<String, Double> values = new HashMap<>(system.values());
        if (projection.equals("merc") && system.get("lat_ts") != 0) {
            double parallel = Math.toRadians(system.get("lat_ts"));
            double ratio = earth.semiMinor() / earth.semiMajor();
            values.remove("lat_ts");
            values.put("k", Math.cos(parallel) / Math.sqrt(1 - (1 - ratio * ratio) * Math.pow(Math.sin(parallel), 2)));
        } else if (projection.equals("stere") && Math.abs(system.get("lat_0")) == 90) {
            values.putIfAbsent("lat_ts", system.get("lat_0"));
        }
        Map<String, String> flags = new HashMap<>(system.flags());
        flags.remove("nadgrids", "@null");
        Definition computed = isRotated(system)
                ? Definition.geographic(earth)
                : new Definition(
                        projection.equals("tmerc") && !earth.isSphere() ? "etmerc" : projection,
                        values,
                        earth,
                        system.metres(),
                        flags);
        // proj4j reads +rf as the flattening itself, so it is given the minor axis.
        String text = computed.toString().replaceFirst("\\+rf=\\S+", "+b=" + Definition.spell(earth.semiMinor()));
        try {
            return new CRSFactory().createFromParameters(null, text);
        } catch (Proj4jException | IllegalArgumentException | IllegalStateException e) {
            throw notComputed(crs);
        }
    }

    private static RasqlException notComputed(Crs crs) {
        return ErrorCode.NOT_SUPPORTED
                .error("points cannot be carried into or out of the system %s", ReferenceSystems.describe(crs))
                .advise("Give the coordinates in the array's own system.");
    }
}
