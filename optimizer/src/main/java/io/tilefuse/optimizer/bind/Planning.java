package io.tilefuse.optimizer.bind;

import io.tilefuse.model.plan.Plan;
import io.tilefuse.optimizer.value.Cells;

/** Turns bound cells into a plan. */
public interface Planning {
    /** For output, where holes show the fill value. */
    Plan filled(Cells cells);

    /** For storage, where holes stay holes. */
    Plan withHoles(Cells cells);
}
