package io.tilefuse.optimizer.bind;

import io.tilefuse.model.Domain;
import io.tilefuse.model.plan.Plan;

/** An {@code update}: the region that it writes, and the plan of the whole array afterwards. */
public record Assignment(Domain region, Plan result) {}
