package io.tilefuse.optimizer.bind;

import io.tilefuse.model.plan.Plan;
import io.tilefuse.optimizer.value.Cells;

/** Turns bound cells into a plan. */
public interface Planning {
    /** For output, where a hole shows the fill value, and so stays a hole if that is null. */
    Plan shown(Cells cells);

    /** For storage, where holes stay holes. */
    Plan withHoles(Cells cells);
}
