package io.tilefuse.model.axes;

import io.tilefuse.api.type.CellType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * All that is known about an array but its cells and its domain.
 *
 * @param axes one for each axis of the domain
 * @param bands one for each band of the cell type
 * @param rotation of a grid whose rows do not run along x
 * @param attributes of the array's file as a whole
 * @param nullFill whether the fill value is null, so that holes are missing cells
 */
public record Metadata(
        List<Axis> axes,
        List<Band> bands,
        Optional<Crs> crs,
        Optional<Rotation> rotation,
        Map<String, Attribute> attributes,
        boolean nullFill) {
    public Metadata {
        axes = List.copyOf(axes);
        bands = List.copyOf(bands);
        attributes = Attribute.copyOf(attributes);
    }

    /** An array as rasdaman knows it, whose axes have at most a name. */
    public static Metadata plain(List<String> axisNames, CellType type) {
        return new Metadata(
                axisNames.stream().map(Axis::named).toList(),
                Collections.nCopies(type.bands().size(), Band.UNKNOWN),
                Optional.empty(),
                Optional.empty(),
                Map.of(),
                false);
    }

    public static Metadata plain(int dimension, CellType type) {
        return plain(Collections.nCopies(dimension, ""), type);
    }

    /** The first axis with this role. */
    public OptionalInt axisWith(Axis.Role role) {
        return IntStream.range(0, axes.size())
                .filter(n -> axes.get(n).role() == role)
                .findFirst();
    }

    public Metadata withAxes(List<Axis> others) {
        return new Metadata(others, bands, crs, rotation, attributes, nullFill);
    }

    public Metadata withAxis(int n, Axis axis) {
        List<Axis> changed = new ArrayList<>(axes);
        changed.set(n, axis);
        return withAxes(changed);
    }

    public Metadata withBands(List<Band> others) {
        return new Metadata(axes, others, crs, rotation, attributes, nullFill);
    }

    /** That of the array whose axis {@code i} is this one's axis {@code order.get(i)}. */
    public Metadata permuted(List<Integer> order) {
        return withAxes(order.stream().map(axes::get).toList());
    }
}
