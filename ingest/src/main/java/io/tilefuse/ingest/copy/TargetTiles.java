package io.tilefuse.ingest.copy;

import io.tilefuse.model.array.TileSpill;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Grid;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The tiles to be made, found by the boxes of a grid that they mostly follow. */
final class TargetTiles {
    /** One tile. Its monitor guards the fields that change. */
    static final class Target {
        final Domain box;

        /** How many values it gets in all, a cell counting once for each channel. */
        long expected;

        long arrived;

        /** Null while its pieces go to disk, or none has come. */
        @Nullable
        TileDraft canvas;

        TileSpill.SpillAddress spilled = WaitingPieces.NONE;

        Target(Domain box) {
            this.box = box;
        }
    }

    private final Grid grid;
    private final Map<Domain, List<Target>> byStep = new HashMap<>();

    TargetTiles(List<Domain> boxes, Grid grid) {
        this.grid = grid;
        for (Domain box : boxes) {
            Target target = new Target(box);
            grid.cut(box)
                    .forEach(part -> byStep.computeIfAbsent(grid.steps(part), step -> new ArrayList<>(1))
                            .add(target));
        }
    }

    boolean anyMeets(Domain region) {
        return grid.cut(region).stream()
                .flatMap(part -> byStep.getOrDefault(grid.steps(part), List.of()).stream())
                .anyMatch(target -> target.box.intersects(region));
    }

    /** Hands over each target that meets the region, with the cells that they share. */
    void forEach(Domain region, BiConsumer<Target, Domain> action) {
        for (Domain part : grid.cut(region)) {
            for (Target target : byStep.getOrDefault(grid.steps(part), List.of())) {
                // A target that spans boxes of the grid is taken in the one that has the first shared cell.
                target.box
                        .intersection(region)
                        .filter(shared -> part.contains(Domain.of(shared.origin(), shared.origin())))
                        .ifPresent(shared -> action.accept(target, shared));
            }
        }
    }
}
