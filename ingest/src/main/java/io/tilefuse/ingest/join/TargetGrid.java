package io.tilefuse.ingest.join;

import java.util.List;

/** The grid that files are put on before they are joined. The engine has the regridding, and so it has these. */
public interface TargetGrid {
    /** Files stay on their own grids. */
    TargetGrid NONE = (sources, threads) -> new Regridded(sources, sources.get(0));

    /**
     * Variables on the one grid.
     *
     * @param sources in their order, without those that lie beside it
     * @param model has the map that a new array starts from
     */
    record Regridded(List<SourceVariable> sources, SourceVariable model) {}

    Regridded regrid(List<SourceVariable> sources, WorkerThreads threads);
}
