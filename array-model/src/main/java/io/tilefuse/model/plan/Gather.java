package io.tilefuse.model.plan;

import io.tilefuse.model.Atom;
import io.tilefuse.model.Domain;
import java.util.List;

/**
 * Reads whose index map is not affine: a scale, a sort, a lookup table. Kernels compute the coordinates, and this stage
 * only moves cells, so that a kernel never has to look for a tile. It has one output for each source.
 */
public final class Gather implements Stage {
    private final Domain space;
    private final List<Access> coordinates;
    private final List<Supply> sources;

    /** There is one {@code int64} coordinate for each axis of the sources. */
    public Gather(Domain space, List<Access> coordinates, List<Supply> sources) {
        this.space = space;
        this.coordinates = List.copyOf(coordinates);
        this.sources = List.copyOf(sources);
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
    public Domain spaceOf(Domain region) {
        return region;
    }
}
