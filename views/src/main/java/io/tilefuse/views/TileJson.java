package io.tilefuse.views;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.tilefuse.binder.warp.UprightGrid.MapBounds;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.views.maps.GlobePlane;
import io.tilefuse.views.maps.MapExtent;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.TileGrid;
import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a web map where a query's Web Mercator tiles are, in TileJSON 3.0.0. */
record TileJson(
        String tilejson, List<String> tiles, List<Double> bounds, List<Double> center, int minzoom, int maxzoom) {
    /** The latitude at which Web Mercator's square ends. */
    private static final double EDGE = 85.0511287798066;

    private static final int DEEPEST = 24;

    /** A client enlarges the deepest tiles itself, and blurs them. So many more levels keep the cells' edges sharp. */
    private static final int SHARP_LEVELS = 4;

    /** @param root the server's URL */
    static TileJson of(Plane plane, ViewOptions options, String root) {
        MapExtent extent = MapExtent.of(new GlobePlane(plane), ReferenceSystems.WGS84);
        MapBounds box = extent.bounds();
        String parameters = Stream.of("query", "band", "slice", "colormap", "range")
                .flatMap(name -> options.get(name).map(value -> "&" + name + "=" + encoded(value)).stream())
                .collect(Collectors.joining());
        double south = Math.max(-EDGE, Math.min(EDGE, box.south()));
        double north = Math.max(-EDGE, Math.min(EDGE, box.north()));
        int deepest = Math.min(DEEPEST, level(extent.cellWidth() * TileGrid.SIDE) + SHARP_LEVELS);
        int whole = Math.min(deepest, level(Math.max(box.east() - box.west(), north - south)));
        return new TileJson(
                "3.0.0",
                List.of(root + "/tiles/{z}/{x}/{y}.png?grid=webmercator" + parameters),
                List.of(box.west(), south, box.east(), north),
                List.of((box.west() + box.east()) / 2, (south + north) / 2, (double) whole),
                0,
                deepest);
    }

    /** The first whose tiles are at most so many degrees wide. */
    private static int level(double degrees) {
        return (int) Math.max(0, Math.ceil(Math.log(Axis.TURN / degrees) / Math.log(2)));
    }

    private static String encoded(String value) {
        return URLEncoder.encode(value, UTF_8).replace("+", "%20");
    }
}
