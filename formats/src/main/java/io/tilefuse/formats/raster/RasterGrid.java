package io.tilefuse.formats.raster;

import io.tilefuse.formats.picture.PictureTags;
import io.tilefuse.formats.picture.PixelTypes;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.RegularNumbers;
import io.tilefuse.model.axes.Rotation;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the map from the corners of a picture's pixels to places into axes, which have the coordinates of their centres. */
final class RasterGrid {
    private RasterGrid() {}

    static Metadata metadata(PictureTags tags, TiledArray cells, List<Band> bands, Map<String, Attribute> attributes) {
        List<Axis> bare = PixelTypes.metadata(cells.cellType()).axes();
        if (tags.transform().isEmpty()) {
            return new Metadata(bare, bands, Optional.empty(), Optional.empty(), attributes, false);
        }
        Domain image = cells.domain();
        Rotation map = tags.transform().get();
        Optional<Crs> crs = tags.crs();
        if (map.xPerRow() != 0 || map.yPerColumn() != 0) {
            List<Axis> counted = List.of(
                    bare.get(0).with(new RegularNumbers(0.5, 1, image.extent(0))),
                    bare.get(1).with(new RegularNumbers(0.5, 1, image.extent(1))));
            return new Metadata(counted, bands, crs, Optional.of(map), attributes, false);
        }
        List<Axis> axes = List.of(
                placed(bare.get(0), crs, map.y(), map.yPerRow(), image.extent(0)),
                placed(bare.get(1), crs, map.x(), map.xPerColumn(), image.extent(1)));
        return new Metadata(axes, bands, crs, Optional.empty(), attributes, false);
    }

    private static Axis placed(Axis bare, Optional<Crs> crs, double edge, double step, long size) {
        String unit = ReferenceSystems.unit(crs, bare.role());
        return new Axis(
                bare.name(), bare.role(), unit, Optional.of(new RegularNumbers(edge + step / 2, step, size)), Map.of());
    }
}
