package io.tilefuse.formats.tiff;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.formats.picture.PictureLayout;
import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.request.Options;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Rotation;
import java.util.Arrays;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Where an image lies. A GeoTIFF maps the corners of pixels to places, here held as a {@link Rotation} even if the grid
 * is upright, whereas an axis has the coordinates of their centres.
 */
final class TiffGeoreference {
    private static final int PIXEL_IS_AREA = 1;
    private static final int PIXEL_IS_POINT = 2;

    private TiffGeoreference() {}

    /** Adds what the directory says about the image's place. */
    static void read(Directory directory, PictureTags tags) {
        GeoKeys keys = GeoKeys.read(directory);
        double shift = keys.code(GeoKeys.RASTER_TYPE) == PIXEL_IS_POINT ? -0.5 : 0;
        transform(directory).ifPresent(map -> tags.place(part(map, shift, 1, shift, 1)));
        if (tags.transform().isEmpty() && directory.has(Tag.MODEL_TIEPOINT)) {
            tags.add(PictureTags.Extra.CONTROL_POINTS);
        }
        if (directory.has(Tag.RPC_COEFFICIENTS)) {
            tags.add(PictureTags.Extra.RATIONAL_POLYNOMIALS);
        }
        Optional<Crs> crs = directory.has(Tag.GEO_KEY_DIRECTORY) ? CrsKeys.read(keys) : Optional.empty();
        if (crs.isPresent() || keys.code(GeoKeys.MODEL_TYPE) != 0) {
            tags.stateCrs(crs);
        }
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
        return Optional.of(map);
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
    static void write(PictureLayout canvas, DirectoryWriter directory) {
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
                        .or(() -> ReferenceSystems.ofAxes(Optional.empty(), canvas.x(), canvas.y())
                                .filter(system -> canvas.x().meshLines().isEmpty()));
        crs.ifPresent(each ->
                CrsKeys.write(each).put(GeoKeys.RASTER_TYPE, PIXEL_IS_AREA).write(directory));
    }

    private static Rotation ofBox(Options box, PictureLayout canvas) {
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

    private static Optional<Rotation> ofAxes(PictureLayout canvas) {
        Axis x = canvas.x();
        Axis y = canvas.y();
        if (x.meshLines().isPresent() && y.meshLines().isPresent()) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("a GeoTIFF cannot hold the places of a curvilinear grid")
                    .advise(
                            "Write netCDF or Zarr, or regrid it first, as in regrid(a, crs(\"EPSG:4326\")). For a TIFF with no places, write without_coordinates(a).");
        }
        if (x.role() != Axis.Role.X
                || y.role() != Axis.Role.Y
                || x.numbers().isEmpty()
                || y.numbers().isEmpty()) {
            return Optional.empty();
        }
        // One coordinate gives no step, so such pixels are made square.
        double across = step(x).orElse(Math.abs(step(y).orElse(1)));
        double down = step(y).orElse(-across);
        Metadata meaning = canvas.request().meaning();
        double metres = meaning.crs()
                .map(crs -> ReferenceSystems.metresPerScanAngle(crs, x))
                .orElse(1.0);
        Rotation whole = meaning.rotation().orElse(new Rotation(0, metres, 0, 0, 0, metres));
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
