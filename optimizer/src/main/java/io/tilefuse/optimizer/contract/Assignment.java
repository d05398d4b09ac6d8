package io.tilefuse.optimizer.contract;

import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.TiledArray;
import java.util.function.Function;

/**
 * An {@code update}.
 *
 * @param region the cells that it writes
 * @param result from the array as it stands, the plan of the whole array afterwards
 */
public record Assignment(Domain region, Function<TiledArray, Plan> result) {}
