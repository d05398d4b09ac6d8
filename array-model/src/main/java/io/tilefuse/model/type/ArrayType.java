package io.tilefuse.model.type;

import io.tilefuse.api.type.CellType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.stream.IntStream;

/** A declared array type: a cell type, and named axes with the bounds that its arrays must keep within. */
public record ArrayType(String name, CellType cellType, List<Axis> axes) {
    /** One declared axis. */
    public record Axis(String name, Interval bounds) {}

    public ArrayType {
        axes = List.copyOf(axes);
    }

    public List<String> axisNames() {
        return axes.stream().map(Axis::name).toList();
    }

    /** Whether the domain has this type's dimension and lies within its bounds. */
    public boolean admits(Domain domain) {
        return domain.dimension() == axes.size()
                && IntStream.range(0, axes.size())
                        .allMatch(n -> axes.get(n).bounds().contains(domain.interval(n)));
    }
}
