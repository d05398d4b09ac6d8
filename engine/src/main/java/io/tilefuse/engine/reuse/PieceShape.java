package io.tilefuse.engine.reuse;

import io.tilefuse.model.plan.Fragment;
import io.tilefuse.model.plan.Stage;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Reducer;
import java.util.List;
import java.util.Optional;

/**
 * What the pieces of a stage look like.
 *
 * <p>Those of an array are boxes of its cells. Those of a condenser are its states over boxes of its space, and are
 * <em>partial</em>. The state of a costly scalar is kept for each step of the first axis, such as each frame, so that it
 * serves any window and stride along that axis, however the data are tiled.
 *
 * @param kept how many of the first axes of a box are those of the outputs
 * @param held along how many of them a piece has cells: {@code kept}, or one more
 * @param reducers one for each output if pieces are partial, else none
 */
public record PieceShape(int kept, int held, List<Reducer> reducers) {
    /** Pieces of the stage's finished outputs. */
    public static PieceShape whole(Stage stage) {
        int axes = stage.domain().dimension();
        return new PieceShape(axes, axes, List.of());
    }

    public static PieceShape partial(Fragment condenser, boolean stepwise) {
        return new PieceShape(
                condenser.kept(),
                condenser.kept() + (stepwise ? 1 : 0),
                condenser.program().sinks().stream()
                        .map(sink -> sink.reduction().orElseThrow())
                        .toList());
    }

    public boolean isPartial() {
        return !reducers.isEmpty();
    }

    /** The domain of the cells of a piece over a box. A histogram's piece has a cell for each of its groups. */
    public Domain cellsOf(Stage stage, Domain box) {
        return kept < stage.domain().dimension() ? stage.domain() : firstAxes(box, held);
    }

    /** The part of a box that goes into a region of the outputs. */
    public Optional<Domain> within(Domain box, Domain region) {
        for (int axis = 0; axis < kept; axis++) {
            if (box.hi(axis) < region.lo(axis) || region.hi(axis) < box.lo(axis)) {
                return Optional.empty();
            }
        }
        Domain part = box;
        for (int axis = 0; axis < kept; axis++) {
            part = part.with(axis, Math.max(box.lo(axis), region.lo(axis)), Math.min(box.hi(axis), region.hi(axis)));
        }
        return Optional.of(part);
    }

    static Domain firstAxes(Domain box, int count) {
        return count == box.dimension() ? box : Domain.of(box.intervals().subList(0, count));
    }
}
