package io.tilefuse.formats.text;

import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPlaces;
import java.util.stream.Stream;

/** The longitude and the latitude that a table gives each cell of a curvilinear grid. Both are empty if it has no place. */
final class PlaceColumns {
    private final MeshAxes axes;
    private final MeshPlaces places;
    private final byte[] separator;

    PlaceColumns(MeshAxes axes, String separator) {
        this.axes = axes;
        this.places = axes.window().mesh().centres();
        this.separator = TextBuffer.encode(separator);
    }

    static Stream<String> names(MeshAxes axes) {
        MeshOutline outline = axes.window().mesh().outline();
        return Stream.of(outline.longitude(), outline.latitude());
    }

    /** Writes both fields, each with its separator, for the cell at these offsets along the array's axes. */
    void write(long[] position, TextBuffer out) {
        long row = axes.y() < 0 ? 0 : position[axes.y()];
        long column = axes.x() < 0 ? 0 : position[axes.x()];
        int cell = axes.window().cell((int) (row * axes.window().columns() + column));
        write(places.longitudes(), cell, out);
        write(places.latitudes(), cell, out);
    }

    private void write(Degrees degrees, int cell, TextBuffer out) {
        if (places.has(cell)) {
            RealText.writeExactly(degrees.get(cell), degrees.type(), out);
        }
        out.append(separator);
    }
}
