package io.tilefuse.engine.run;

import io.tilefuse.formats.Spool;
import io.tilefuse.jit.Kernels;
import io.tilefuse.model.Engine;
import java.util.function.Supplier;

/**
 * What a statement's plans run with.
 *
 * @param memory about how many bytes one plan may hold in results; past that they go to a spool
 * @param spools gives an empty spool that is on disk from its first byte and is closed with the statement
 */
public record Resources(
        Workers workers, Kernels kernels, Engine engine, long memory, Supplier<Spool> spools, Observer observer) {
    public Resources observedBy(Observer other) {
        return new Resources(workers, kernels, engine, memory, spools, other);
    }
}
