package io.tilefuse.formats.cf;

import io.tilefuse.model.axes.Attribute;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.MeshAxes;
import io.tilefuse.model.mesh.Degrees;
import io.tilefuse.model.mesh.DerivedMeshes;
import io.tilefuse.model.mesh.Mesh;
import io.tilefuse.model.mesh.MeshOutline;
import io.tilefuse.model.mesh.MeshPart;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The variables that hold the places of a curvilinear grid's cells, and their corners. They have their dimensions in the order
 * of the data's, as CDO needs. Those of a section have one dimension, and no corners.
 */
final class MeshLayout {
    private final List<CfLayout.Fixed> all = new ArrayList<>();
    private final List<String> listed = new ArrayList<>();
    private final List<String> bounds = new ArrayList<>();

    /**
     * @param dimensions the file's name for each of the array's axes
     * @param claim gives a name like the wish that the file does not have yet
     */
    MeshLayout(MeshAxes axes, List<String> dimensions, UnaryOperator<String> claim) {
        boolean isMap = axes.x() >= 0 && axes.y() >= 0;
        Mesh cut = isMap ? axes.window().cut() : axes.window().cut(false);
        Mesh mesh = axes.y() < 0 || (axes.x() >= 0 && axes.x() < axes.y()) ? DerivedMeshes.transposed(cut) : cut;
        MeshOutline outline = mesh.outline();
        List<String> own = IntStream.of(axes.x(), axes.y())
                .filter(n -> n >= 0)
                .sorted()
                .mapToObj(dimensions::get)
                .toList();
        Domain shape = isMap ? Domain.ofExtents(outline.rows(), outline.columns()) : Domain.ofExtents(outline.cells());
        List<String> withCorners = outline.hasCorners()
                ? Stream.concat(own.stream(), Stream.of(claim.apply("vertices")))
                        .toList()
                : own;
        for (boolean isEast : new boolean[] {true, false}) {
            String name = claim.apply((isEast ? outline.longitude() : outline.latitude()).replaceAll("[\\s,]", "_"));
            Map<String, Attribute> attributes = new LinkedHashMap<>();
            attributes.put("standard_name", Attribute.of(isEast ? "longitude" : "latitude"));
            attributes.put("units", Attribute.of(isEast ? Axis.EAST : Axis.NORTH));
            listed.add(name);
            add(name, own, shape, attributes, mesh.read(isEast ? MeshPart.LONGITUDES : MeshPart.LATITUDES));
            if (outline.hasCorners()) {
                String corners = claim.apply(name + "_bnds");
                attributes.put("bounds", Attribute.of(corners));
                bounds.add(corners);
                add(
                        corners,
                        withCorners,
                        Domain.ofExtents(outline.rows(), outline.columns(), MeshPart.CORNERS),
                        Map.of(),
                        mesh.read(isEast ? MeshPart.CORNER_LONGITUDES : MeshPart.CORNER_LATITUDES));
            }
        }
    }

    private void add(
            String name, List<String> dimensions, Domain shape, Map<String, Attribute> attributes, Degrees numbers) {
        all.add(new CfLayout.Fixed(name, dimensions, shape, attributes, Optional.of(numbers.channel()), List.of()));
    }

    List<CfLayout.Fixed> all() {
        return all;
    }

    /** What data variables list as {@code coordinates}. */
    List<String> listed() {
        return listed;
    }

    List<String> bounds() {
        return bounds;
    }
}
