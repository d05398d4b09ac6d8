package io.tilefuse.ogc.layer;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.StructType;
import io.tilefuse.formats.picture.Painter;
import io.tilefuse.geometry.crs.Transform;
import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Band;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.exchange.ArrayOutline;
import io.tilefuse.views.maps.GlobePlane;
import io.tilefuse.views.maps.Plane;
import io.tilefuse.views.maps.WebMercator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An array that lies on the globe.
 *
 * @param dimensions the axes beside the map's two, in their order
 */
public record Layer(String name, GlobePlane globe, List<LayerDimension> dimensions) {
    /** Empty unless the cells are real numbers, and their places can be computed. */
    public static Optional<Layer> of(String name, ArrayOutline array) {
        return Plane.of(array)
                .filter(plane -> array.cellType().bands().stream().allMatch(Atom.class::isInstance))
                .filter(plane -> WebMercator.systemOf(plane)
                        .filter(crs -> Transform.obstacle(crs).isEmpty())
                        .isPresent())
                .map(plane -> new Layer(name, new GlobePlane(plane), LayerDimension.allOf(plane)));
    }

    public ArrayOutline array() {
        return globe.plane().array();
    }

    /** The layer's own system, if clients can name it. */
    public Optional<Crs> codedCrs() {
        return globe.cells().system().filter(crs -> crs.epsg().isPresent());
    }

    /** None if the cells are single numbers. */
    public List<String> fields() {
        return array().cellType() instanceof StructType struct ? struct.names() : List.of();
    }

    /** Whether the bands make one colour. Those of a CF file's variables, such as wind and heat, do not. */
    public boolean isPicture() {
        if (fields().size() < 2 || !Painter.canPaint(array().cellType())) {
            return false;
        }
        return array().cellType().bands().stream().allMatch(band -> band == Atom.CHAR)
                || (fields().size() > 2
                        && array().metadata().bands().stream()
                                .allMatch(band -> band.text(Band.UNITS).isEmpty()
                                        && band.text("standard_name").isEmpty()));
    }

    /** What the file calls a band, with its units, or nothing. */
    public String caption(int number) {
        Band band = array().metadata().bands().get(number);
        String words = Stream.of(band.text("long_name"), band.text("standard_name"), band.name())
                .filter(text -> !text.isEmpty())
                .findFirst()
                .orElse("");
        return (words + (band.text(Band.UNITS).isEmpty() ? "" : " (" + band.text(Band.UNITS) + ")")).strip();
    }

    /** The file's title, or else the caption of the only band, or nothing. */
    public String summary() {
        if (array().metadata().attributes().get("title") instanceof Attribute.Texts title) {
            return String.join(" ", title.values());
        }
        return fields().size() < 2 ? caption(0) : "";
    }
}
