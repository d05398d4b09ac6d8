package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads whose index map is not affine: a scale, a sort, a lookup table. Kernels compute the coordinates, and this stage
 * only moves cells, so that a kernel never has to look for a tile. It has one output for each source.
 */
public final class Gather implements Stage {
    private static final long serialVersionUID = 1;

    private final Domain space;
    private final List<Access> coordinates;
    private final List<Interval> ranges;
    private final List<Supply> sources;

    /** There is one {@code int64} coordinate for each axis of the sources, and a range that it keeps to. */
    public Gather(Domain space, List<Access> coordinates, List<Interval> ranges, List<Supply> sources) {
        this.ranges = List.copyOf(ranges);
        this.space = space;
        this.coordinates = List.copyOf(coordinates);
        this.sources = List.copyOf(sources);
    }

    public List<Interval> ranges() {
        return ranges;
    }

    public List<Supply> sources() {
        return sources;
    }

    @Override
    public Domain space() {
        return space;
    }

    @Override
    public Domain domain() {
        return space;
    }

    @Override
    public List<Atom> outputTypes() {
        return sources.stream().map(Supply::type).toList();
    }

    @Override
    public List<Access> inputs() {
        return coordinates;
    }

    @Override
    public List<Supply> supplies() {
        return Stream.concat(coordinates.stream().map(Access::supply), sources.stream())
                .toList();
    }

    @Override
    public <R> R accept(StageVisitor<R> visitor) {
        return visitor.gather(this);
    }
}
