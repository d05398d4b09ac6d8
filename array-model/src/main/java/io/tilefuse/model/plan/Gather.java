package io.tilefuse.model.plan;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.List;
import java.util.Optional;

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

    /** The region of a source that may be read. */
    public Optional<Domain> reach(Supply source) {
        Domain region = source.domain();
        for (int axis = 0; axis < ranges.size(); axis++) {
            Interval range = ranges.get(axis);
            if (!range.intersects(region.interval(axis))) {
                return Optional.empty();
            }
            region = region.with(axis, Math.max(range.lo(), region.lo(axis)), Math.min(range.hi(), region.hi(axis)));
        }
        return Optional.of(region);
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
}
