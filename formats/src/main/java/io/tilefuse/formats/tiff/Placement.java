package io.tilefuse.formats.tiff;

import io.tilefuse.formats.picture.Canvas;
import io.tilefuse.formats.request.Options;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Regular;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.crs.Definition;
import io.tilefuse.model.crs.ReferenceSystems;
import io.tilefuse.model.space.Domain;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Where an image lies. A GeoTIFF maps the corners of pixels to places, here held as a {@link Rotation} even if the grid
 * is upright, whereas an axis has the coordinates of their centres.
 */
final class Placement {
    private static final int PIXEL_IS_AREA = 1;
    private static final int PIXEL_IS_POINT = 2;

    private Placement() {}

    /** What an image means, given its axes y and x without coordinates. */
    static Metadata read(
            Directory directory, Domain image, List<Axis> bare, List<Band> bands, Map<String, Attribute> attributes) {
        GeoKeys keys = GeoKeys.read(directory);
        Optional<Rotation> found = transform(directory);
        if (found.isEmpty()) {
            return new Metadata(bare, bands, Optional.empty(), Optional.empty(), attributes, false);
        }
        double shift = keys.code(GeoKeys.RASTER_TYPE) == PIXEL_IS_POINT ? -0.5 : 0;
        Rotation map = part(found.get(), shift, 1, shift, 1);
        Optional<Crs> crs = CrsKeys.read(keys);
        if (!isUpright(map)) {
            List<Axis> counted = List.of(
                    bare.get(0).with(new Regular(0.5, 1, image.extent(0))),
                    bare.get(1).with(new Regular(0.5, 1, image.extent(1))));
            return new Metadata(counted, bands, crs, Optional.of(map), attributes, false);
        }
        List<Axis> axes = List.of(
                placed(bare.get(0), crs, map.y(), map.yPerRow(), image.extent(0)),
                placed(bare.get(1), crs, map.x(), map.xPerColumn(), image.extent(1)));
        return new Metadata(axes, bands, crs, Optional.empty(), attributes, false);
    }

    /** What the file says about its place that {@link #read} cannot keep. */
    static List<String> omissions(Directory directory) {
        GeoKeys keys = GeoKeys.read(directory);
        if (transform(directory).isEmpty()) {
            return directory.has(Tag.MODEL_TIEPOINT)
                    ? List.of(
                            "Its control points give no coordinates. To keep its place, put it on a grid with gdalwarp.")
                    : List.of();
        }
        return keys.code(GeoKeys.MODEL_TYPE) != 0 && CrsKeys.read(keys).isEmpty()
                ? List.of(
                        "Its CRS is not understood and was left out. To keep one, warp the file to a CRS with an EPSG code.")
                : List.of();
    }

    /** Tie points without a scale are control points, which give no grid. */
    private static Optional<Rotation> transform(Directory directory) {
        double[] scale = directory.doubles(Tag.MODEL_PIXEL_SCALE);
        double[] tie = directory.doubles(Tag.MODEL_TIEPOINT);
        double[] matrix = directory.doubles(Tag.MODEL_TRANSFORMATION);
        Rotation map;
        if (scale.length >= 2 && tie.length >= 6 && scale[0] != 0 && scale[1] != 0) {
            // As GDAL does, take a negative height for a writer's slip: a south-up image has a matrix.
            map = part(new Rotation(tie[3], scale[0], 0, tie[4], 0, -Math.abs(scale[1])), -tie[0], 1, -tie[1], 1);
        } else if (matrix.length == 16) {
            map = new Rotation(matrix[3], matrix[0], matrix[1], matrix[7], matrix[4], matrix[5]);
        } else {
            return Optional.empty();
        }
        double area = map.xPerColumn() * map.yPerRow() - map.xPerRow() * map.yPerColumn();
        if (area == 0 || !Double.isFinite(area + map.x() + map.y())) {
            throw Directory.damaged("its georeferencing gives its pixels no place or no size");
        }
        return Optional.of(map);
    }

    private static Axis placed(Axis bare, Optional<Crs> crs, double edge, double step, long size) {
        String unit = crs.filter(ReferenceSystems::isGeographic).isPresent()
                ? (bare.role() == Axis.Role.X ? Axis.EAST : Axis.NORTH)
                : crs.flatMap(ReferenceSystems::definition).map(Placement::unit).orElse("");
        return new Axis(
                bare.name(), bare.role(), unit, Optional.of(new Regular(edge + step / 2, step, size)), Map.of());
    }

    private static String unit(Definition system) {
        if (system.flags().containsKey("o_proj")) {
            return "degrees";
        }
        return system.metres() == 1 ? "m" : system.metres() + " m";
    }

    private static boolean isUpright(Rotation map) {
        return map.xPerRow() == 0 && map.yPerColumn() == 0;
    }

    /** The map of a grid whose corner is at this column and row of another, and whose pixels span so many of those. */
    private static Rotation part(Rotation map, double column, double columns, double row, double rows) {
        return new Rotation(
                map.x() + column * map.xPerColumn() + row * map.xPerRow(),
                columns * map.xPerColumn(),
                rows * map.xPerRow(),
                map.y() + column * map.yPerColumn() + row * map.yPerRow(),
                columns * map.yPerColumn(),
                rows * map.yPerRow());
    }

    /** Writes the option {@code geoReference}, or else the array's own coordinates, if it has any. */
    static void write(Canvas canvas, DirectoryWriter directory) {
        Options given = canvas.request().options().object("geoReference");
        if (given.has("GCPs")) {
            throw ErrorCode.NOT_SUPPORTED
                    .error("ground control points are not supported")
                    .advise("Give geoReference a bbox.");
        }
        Optional<Rotation> map = given.has("bbox") ? Optional.of(ofBox(given.object("bbox"), canvas)) : ofAxes(canvas);
        map.ifPresent(each -> writeTransform(each, directory));
        Optional<Crs> crs = given.has("crs")
                ? Optional.of(ReferenceSystems.parse(given.text("crs", "")))
                : map.flatMap(each -> canvas.request().meaning().crs())
                        .or(() -> ReferenceSystems.impliedBy(canvas.x(), canvas.y()));
        crs.ifPresent(each ->
                CrsKeys.write(each).put(GeoKeys.RASTER_TYPE, PIXEL_IS_AREA).write(directory));
    }

    private static Rotation ofBox(Options box, Canvas canvas) {
        double[] edges = Stream.of("xmin", "xmax", "ymin", "ymax")
                .mapToDouble(key -> box.numbers(key).stream()
                        .filter(Double::isFinite)
                        .findFirst()
                        .orElseThrow(() -> box.invalid(key, "a number")))
                .toArray();
        if (edges[0] == edges[1] || edges[2] == edges[3]) {
            throw ErrorCode.CONVERSION_FAILED.error("the option geoReference.bbox has no area");
        }
        return new Rotation(
                edges[0],
                (edges[1] - edges[0]) / canvas.width(),
                0,
                edges[3],
                0,
                (edges[2] - edges[3]) / canvas.height());
    }

    private static Optional<Rotation> ofAxes(Canvas canvas) {
        Axis x = canvas.x();
        Axis y = canvas.y();
        if (x.role() != Axis.Role.X
                || y.role() != Axis.Role.Y
                || x.numbers().isEmpty()
                || y.numbers().isEmpty()) {
            return Optional.empty();
        }
        // One coordinate gives no step, so such pixels are made square.
        double across = step(x).orElse(Math.abs(step(y).orElse(1)));
        double down = step(y).orElse(-across);
        Rotation whole = canvas.request().meaning().rotation().orElse(new Rotation(0, 1, 0, 0, 0, 1));
        return Optional.of(part(
                whole,
                x.numbers().get().get(0) - across / 2,
                across,
                y.numbers().get().get(0) - down / 2,
                down));
    }

    private static OptionalDouble step(Axis axis) {
        Numbers numbers = axis.numbers().orElseThrow();
        if (numbers.spacing().isEmpty() && numbers.size() > 1) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "a GeoTIFF needs evenly spaced coordinates, but those of %s are %s",
                            axis.name(), numbers.describe())
                    .advise("Write netCDF or Zarr, or give the option geoReference a bbox.");
        }
        return numbers.spacing();
    }

    private static void writeTransform(Rotation map, DirectoryWriter directory) {
        if (isUpright(map) && map.yPerRow() < 0) {
            directory
                    .putDoubles(Tag.MODEL_PIXEL_SCALE, map.xPerColumn(), -map.yPerRow(), 0)
                    .putDoubles(Tag.MODEL_TIEPOINT, 0, 0, 0, map.x(), map.y(), 0);
        } else {
            double[] twoRows = {map.xPerColumn(), map.xPerRow(), 0, map.x(), map.yPerColumn(), map.yPerRow(), 0, map.y()
            };
            double[] matrix = Arrays.copyOf(twoRows, 16);
            matrix[15] = 1;
            directory.putDoubles(Tag.MODEL_TRANSFORMATION, matrix);
        }
    }
}
