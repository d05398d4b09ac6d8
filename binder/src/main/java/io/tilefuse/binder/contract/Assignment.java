package io.tilefuse.binder.contract;

import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Domain;
import java.util.function.Function;

/**
 * An {@code update}.
 *
 * @param region the cells that it writes
 * @param result from the array as it stands, the plan of the whole array afterwards
 */
public record Assignment(Domain region, Function<TiledArray, Plan> result) {}
