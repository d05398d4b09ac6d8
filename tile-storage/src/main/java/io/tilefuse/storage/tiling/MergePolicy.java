package io.tilefuse.storage.tiling;

import io.tilefuse.model.space.Domain;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * When the tiles in one box of the default grid, a <em>slot</em>, are worth merging.
 *
 * <p>They are when they are complete, which happens once. They also are when there are many, and then only the small
 * ones are taken: a tile is rewritten only with others that together are at least its size. It at least doubles each
 * time, so however an array is appended to, a cell is rewritten a logarithmic number of times.
 */
public final class MergePolicy {
    private static final int MANY = 64;

    private MergePolicy() {}

    /** The box to make one tile of, if any. Within the slot, each tile lies wholly in it or wholly outside. */
    public static Optional<Domain> due(Domain slot, List<Domain> tiles) {
        if (tiles.size() < 2) {
            return Optional.empty();
        }
        List<Domain> pieces = BoxSets.clip(tiles, slot);
        Domain hull = BoxSets.hull(pieces);
        if (isComplete(slot, hull, pieces)) {
            return Optional.of(hull);
        }
        return pieces.size() < MANY ? Optional.empty() : Optional.of(enclosing(smallOnes(pieces), pieces));
    }

    /** Whether the pieces leave no gap, and reach across the slot on every axis along which they were laid. */
    private static boolean isComplete(Domain slot, Domain hull, List<Domain> pieces) {
        for (int axis = 0; axis < slot.dimension(); axis++) {
            for (Domain piece : pieces) {
                if (piece.extent(axis) < hull.extent(axis) && hull.extent(axis) < slot.extent(axis)) {
                    return false;
                }
            }
        }
        return pieces.stream().mapToLong(Domain::cells).sum() == hull.cells();
    }

    private static List<Domain> smallOnes(List<Domain> pieces) {
        List<Domain> bySize =
                pieces.stream().sorted(Comparator.comparingLong(Domain::cells)).toList();
        int taken = 2;
        long smaller = 0;
        for (int n = 0; n < bySize.size(); n++) {
            if (bySize.get(n).cells() <= smaller) {
                taken = n + 1;
            }
            smaller += bySize.get(n).cells();
        }
        return bySize.subList(0, taken);
    }

    /** The smallest box around the chosen pieces that cuts through no piece. */
    private static Domain enclosing(List<Domain> chosen, List<Domain> pieces) {
        Domain hull = BoxSets.hull(chosen);
        List<Domain> met = pieces.stream().filter(hull::intersects).toList();
        return met.size() == chosen.size() ? hull : enclosing(met, pieces);
    }
}
