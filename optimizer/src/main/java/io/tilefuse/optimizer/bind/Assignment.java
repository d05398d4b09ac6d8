package io.tilefuse.optimizer.bind;

import io.tilefuse.model.Domain;
import io.tilefuse.model.TiledArray;
import io.tilefuse.model.plan.Plan;
import java.util.function.Function;

/**
 * An {@code update}.
 *
 * @param region the cells that it writes
 * @param result from the array as it stands, the plan of the whole array afterwards
 */
public record Assignment(Domain region, Function<TiledArray, Plan> result) {}
