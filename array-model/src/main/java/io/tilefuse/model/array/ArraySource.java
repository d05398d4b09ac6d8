package io.tilefuse.model.array;

import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;

/**
 * One version of an array that outlives the query which reads it: a stored array, or files that are read in place. The
 * cache of results, clusters, {@code explain} and read-ahead know such arrays by this interface alone.
 *
 * <p>An instance never changes. If its cells can no longer be had as they were, loading a tile fails and says why.
 */
public interface ArraySource extends TiledArray {
    /**
     * Which array this is a version of. It stays the same when the array is updated or grows, so that what was computed
     * from an earlier version can be found. Whether that still holds is for {@link #origins} to say.
     */
    String identity();

    /** A text that changes whenever a cell, the domain, the metadata or an overview may have changed. */
    String version();

    /** What the array means, unless it is only cells. */
    Optional<Metadata> metadata();

    /**
     * Where the cells in a region come from, in an order that depends on nothing else. Versions that agree in this have
     * the same cells and holes there. The region may reach beyond the domain. No cell is read.
     */
    List<CellOrigin> origins(Domain region);

    /** How many tiles there are. A sparse array has far fewer than its grid has boxes. */
    default long tileCount() {
        return grid().count(domain());
    }

    /** The size of the cells before compression. Holes need not count. */
    long cellBytes();

    /**
     * How many tiles are worth loading at once, beyond those that the processors are busy with. It is 1 where loading
     * is this machine's own work, and more where it is mostly waiting for other machines.
     */
    int readsAtOnce();

    /**
     * How another process can open this version for itself, to read within a region of the domain. Without an address,
     * each tile is sent to it: by its place in a store if it has one, and otherwise as cells. If two regions have an
     * address, so has a region that they fill together.
     */
    default Optional<SourceAddress> address(Domain region) {
        return Optional.empty();
    }

    /**
     * The same cells, with {@linkplain #overview overviews} that need only look like them, as the averaged ones of a COG
     * do. They would change a query's answer, so only map tiles may ask for this.
     */
    default ArraySource forMaps() {
        return this;
    }

    @Override
    default Optional<ArraySource> asSource() {
        return Optional.of(this);
    }
}
