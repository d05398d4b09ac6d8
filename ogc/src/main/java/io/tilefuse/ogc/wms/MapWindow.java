package io.tilefuse.ogc.wms;

import io.tilefuse.api.RasqlException;
import io.tilefuse.binder.warp.MapGrid;
import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.ogc.coverage.CrsNames;
import io.tilefuse.ogc.ows.OwsException;
import io.tilefuse.ogc.ows.OwsParameters;
import io.tilefuse.views.maps.WebMercator;
import java.util.List;
import java.util.Optional;

/**
 * The part of the world that a request wants to see.
 *
 * @param frame beyond which the map is empty
 */
public record MapWindow(MapGrid pixels, Optional<MapBounds> frame) {
    /** Of a map's width and height. */
    public static final int MOST_PIXELS = 8192;

    /** Longitude and latitude, in that order. */
    public static final String CRS_84 = "CRS:84";

    static MapWindow of(OwsParameters parameters) {
        boolean old = isOld(parameters);
        String name = parameters.required(old ? "srs" : "crs").strip();
        boolean longitudeFirst = name.equalsIgnoreCase(CRS_84) || name.endsWith("CRS84");
        Crs crs = longitudeFirst ? ReferenceSystems.WGS84 : system(name);
        MapBounds box = box(
                parameters, !old && !longitudeFirst && CrsNames.axisOrder(crs).get(0) == Axis.Role.Y);
        long width = parameters.whole("width", 1, MOST_PIXELS, "InvalidParameterValue");
        long height = parameters.whole("height", 1, MOST_PIXELS, "InvalidParameterValue");
        MapGrid pixels = box.grid((double) width, (double) height, Optional.of(crs));
        return new MapWindow(pixels, world(box, pixels));
    }

    /** Version 1.1.1 has other names for some parameters, and always gives x first. */
    static boolean isOld(OwsParameters parameters) {
        return parameters.get("version").filter("1.1.1"::equals).isPresent();
    }

    /** A box may cross the 180th meridian, but one that is wider than the world shows it once. */
    private static Optional<MapBounds> world(MapBounds box, MapGrid pixels) {
        if (!pixels.inDegrees() && !WebMercator.isSystemOf(pixels)) {
            return Optional.empty();
        }
        double half = pixels.inDegrees() ? Axis.TURN / 2 : Math.PI * WebMercator.RADIUS;
        double pole = pixels.inDegrees() ? half / 2 : Double.MAX_VALUE / 4;
        boolean wider = box.west() < -half && box.east() > half;
        return wider || box.south() < -pole || box.north() > pole
                ? Optional.of(new MapBounds(wider ? -half : box.west(), -pole, wider ? half : box.east(), pole))
                : Optional.empty();
    }

    private static Crs system(String name) {
        String reason;
        try {
            Crs crs = CrsNames.parse(name);
            Optional<String> obstacle = Transform.obstacle(crs);
            if (obstacle.isEmpty()) {
                return crs;
            }
            reason = obstacle.get();
        } catch (RasqlException mistake) {
            reason = "it is neither CRS:84 nor a code such as EPSG:4326";
        }
        throw OwsException.of("InvalidCRS", "no map can be drawn in %.100s: %s", name, reason)
                .in("crs");
    }

    private static MapBounds box(OwsParameters parameters, boolean yFirst) {
        parameters.required("bbox");
        List<Double> ends = parameters.list("bbox").stream()
                .map(text -> OwsParameters.number(text).orElse(Double.NaN))
                .toList();
        if (ends.size() != 4
                || !(ends.get(0) < ends.get(2) && ends.get(1) < ends.get(3))
                || !Double.isFinite(ends.get(2) - ends.get(0) + ends.get(3) - ends.get(1))) {
            throw OwsException.invalidValue(
                    "bbox",
                    "must be four numbers: the least %s, and then the greatest",
                    yFirst ? "latitude and longitude (or northing and easting)" : "x and y");
        }
        int x = yFirst ? 1 : 0;
        return new MapBounds(ends.get(x), ends.get(1 - x), ends.get(2 + x), ends.get(3 - x));
    }
}
