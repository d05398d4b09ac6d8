package io.tilefuse.engine.scan;

import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Groups;
import java.util.List;
import java.util.Optional;

/** The cursor of a running condenser: one state, which is cleared where a run begins. */
final class PrefixCursor extends Cursor {
    private final Groups runs;
    private final SlideKernels kernels;
    private final LaneStates states;

    PrefixCursor(Groups runs, SlideKernels kernels, LaneStates states, long position) {
        super(position);
        this.runs = runs;
        this.kernels = kernels;
        this.states = states;
    }

    @Override
    long beginStretch() {
        Interval run = runs.runAround(position);
        if (run.lo() == position) {
            states.clear();
        }
        return run.hi() - position + 1;
    }

    @Override
    void take(Rows values, int row, int steps, Optional<Rows.Walk> results) {
        states.advance(
                results.isPresent() ? kernels.slide() : kernels.append(),
                steps,
                List.of(values.from(row)),
                results.stream().toList());
    }

    @Override
    Cursor resumed() {
        return new PrefixCursor(runs, kernels, states.copy(), position);
    }
}
