package io.tilefuse.engine.wire;

import io.tilefuse.api.AccessRules;
import io.tilefuse.api.Engine;
import io.tilefuse.model.space.Domain;
import io.tilefuse.storage.location.StoreAddress;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tasks of one stage, with all that another process needs to run them.
 *
 * @param files what the statement may read, unless no file is named by its address
 * @param threads of the statement, which with its {@code memory} settles how stages are cut into blocks
 * @param observed whether the report is to list what happened
 */
public record Parcel(
        List<StoreAddress> stores,
        @Nullable AccessRules files,
        Engine engine,
        int threads,
        long memory,
        boolean observed,
        StageRecipe recipe,
        List<Piece> pieces)
        implements Serializable {
    /** Tasks that together give one tile: a block of outputs, or a partial state of one. */
    public record Piece(Domain output, List<Domain> tasks) implements Serializable {}
}
