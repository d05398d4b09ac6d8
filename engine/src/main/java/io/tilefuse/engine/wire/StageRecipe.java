package io.tilefuse.engine.wire;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Stage;
import java.io.Serializable;
import java.util.List;

/**
 * A stage that the executor computes, and its inputs.
 *
 * @param number names the stage in the report
 */
public record StageRecipe(int number, Stage stage, List<Tap> taps) implements ParcelInput {
    /** One input: a channel, or the mask of that channel's cells. */
    public record Tap(ParcelInput origin, int channel, Atom type, boolean isMask) implements Serializable {}
}
