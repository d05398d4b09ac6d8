package io.tilefuse.engine.queries;

import io.tilefuse.api.Engine;
import io.tilefuse.engine.Costly;
import io.tilefuse.engine.Settings;
import io.tilefuse.engine.ThreadCluster;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One way to run a script. No answer may depend on it. */
record Variant(Engine engine, boolean optimized, Tiles tiles) {
    /** Each engine and each tiling comes with the optimizer on and off, and each engine meets two tilings. */
    static final List<Variant> COVERING = List.of(
            new Variant(Engine.INTERPRETER, true, Tiles.UNEVEN),
            new Variant(Engine.INTERPRETER, false, Tiles.DEFAULT),
            new Variant(Engine.SOURCE, true, Tiles.SLIVERS),
            new Variant(Engine.SOURCE, false, Tiles.UNEVEN),
            new Variant(Engine.BYTECODE, true, Tiles.DEFAULT),
            new Variant(Engine.BYTECODE, false, Tiles.SLIVERS));

    /** The tiling of an array that is inserted without a clause of its own. */
    enum Tiles {
        DEFAULT,
        /** Two or three cells a side. The grid moves from one array to the next, so operands' tiles do not line up. */
        UNEVEN,
        /** One cell thick along the last axis, which is the one that kernels like to run along. */
        SLIVERS;

        /** Long axes get larger tiles, so that a script stays quick. */
        private static final int MOST_ALONG_AN_AXIS = 8;

        /** The clause for the array that is the nth of its script. */
        String clause(Domain domain, int n) {
            return this == DEFAULT
                    ? ""
                    : IntStream.range(0, domain.dimension())
                            .mapToObj(axis -> side(domain, axis, n))
                            .collect(Collectors.joining(",", " tiling regular [", "]"));
        }

        private String side(Domain domain, int axis, int n) {
            boolean isLast = axis == domain.dimension() - 1;
            long wanted = this == UNEVEN ? 2 + (axis + n) % 2 : isLast ? 1 : domain.extent(axis);
            long extent = Math.max(wanted, domain.extent(axis) / MOST_ALONG_AN_AXIS);
            long lo = domain.lo(axis) + n % 3;
            return lo + ":" + (lo + extent - 1);
        }
    }

    /** Cold vector code is far slower than the interpreter. */
    boolean isQuickest() {
        return optimized && engine == Engine.INTERPRETER;
    }

    /** With uneven tiles, all work is put together from the pieces of the cache of results. With slivers
     * and the optimizer, it goes through a cluster. With the others, every scan is too large for the cache of tiles. */
    Settings settings() {
        if (tiles == Tiles.SLIVERS && optimized) {
            return Settings.defaults().withCluster(new ThreadCluster()).withClusterMinBytes(0);
        }

        return tiles == Tiles.UNEVEN
                ? Costly.everything(Settings.defaults())
                : Settings.defaults().withCacheBytes(0);
    }

    @Override
    public String toString() {
        return "the %s engine, the optimizer %s and %s tiles".formatted(engine, optimized ? "on" : "off", tiles);
    }
}
