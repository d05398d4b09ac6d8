package io.tilefuse.engine.task;

import io.tilefuse.api.type.Atom;
import io.tilefuse.model.plan.Access;
import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Program;
import io.tilefuse.model.plan.Sink;
import io.tilefuse.model.plan.Step;
import io.tilefuse.model.tile.Tile;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Reducer;
import java.util.List;
import java.util.stream.IntStream;

/** The two ways in which a condenser to a scalar can leave cells unvisited. */
public final class ShortCuts {
    /** An array is sparse if fewer than one in so many boxes of its grid have a tile. */
    private static final int SPARSE = 64;

    private final boolean sparse;
    private final long[] finalState;

    public ShortCuts(Fragment fragment) {
        boolean scalar = fragment.domain().dimension() == 0;
        this.sparse = scalar && fragment.inputs().stream().anyMatch(ShortCuts::isSparse);
        this.finalState = scalar ? finalState(fragment.program()) : new long[0];
    }

    private static boolean isSparse(Access input) {
        return input.supply()
                .source()
                .filter(array ->
                        array.hasHoles() && array.tileCount() < array.grid().count(array.domain()) / SPARSE)
                .isPresent();
    }

    /** The state that no further cell can change, if there is one: all maxima of bools at 1 and minima at 0. */
    private static long[] finalState(Program program) {
        List<Step> steps = program.steps();
        long[] state = new long[program.sinks().size()];
        for (int n = 0; n < state.length; n++) {
            if (!(program.sinks().get(n) instanceof Sink.Reduce sink
                    && steps.get(sink.value()) instanceof Step.Operation value
                    && value.primitive() == Primitive.CONVERT
                    && value.type() == Atom.LONG
                    && steps.get(value.operands().get(0)).type() == Atom.BOOL)) {
                return new long[0];
            }
            state[n] = sink.reducer() == Reducer.MAX ? 1 : 0;
        }
        return state;
    }

    public boolean exist() {
        return sparse || finalState.length > 0;
    }

    /** Whether it reads a source whose domain is nearly all empty space, which it can leap over. */
    boolean leaps() {
        return sparse;
    }

    /** Whether it can end with this state, as {@code some_cells} does at the first true cell. */
    boolean endsAt(Tile state) {
        return finalState.length > 0
                && IntStream.range(0, finalState.length)
                        .allMatch(n -> state.channel(n).get(0) == finalState[n]);
    }
}
