package io.tilefuse.storage.tiling;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tile.Tiling;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the areas of interest in a log of the areas that queries have read. */
final class StatisticTiling {
    /** Areas whose borders all lie within this many cells of each other's count as one. */
    private static final long BORDER_THRESHOLD = 50;

    /** An area is of interest if it has at least this share of the log. */
    private static final double INTEREST_THRESHOLD = 0.2;

    private StatisticTiling() {}

    static List<Domain> areasOfInterest(Tiling.Statistic tiling, Domain domain) {
        long border = tiling.borderThreshold().orElse(BORDER_THRESHOLD);
        double share = tiling.interestThreshold().orElse(INTEREST_THRESHOLD);
        if (border < 0 || !(share >= 0 && share <= 1)) {
            throw ErrorCode.BAD_TILING
                    .error("a threshold of the tiling is out of range")
                    .advise(
                            "The border threshold is a number of cells, and the interest threshold a share from 0 to 1.");
        }
        List<Domain> log = InterestTiling.within(tiling.areas(), domain);
        List<List<Domain>> groups = new ArrayList<>();
        for (Domain area : log) {
            groups.stream()
                    .filter(group -> isNear(group.get(0), area, border))
                    .findFirst()
                    .ifPresentOrElse(group -> group.add(area), () -> groups.add(new ArrayList<>(List.of(area))));
        }
        return groups.stream()
                .filter(group -> (double) group.size() / log.size() >= share)
                .map(BoxSets::hull)
                .toList();
    }

    private static boolean isNear(Domain a, Domain b, long border) {
        return IntStream.range(0, a.dimension())
                .allMatch(axis ->
                        Math.abs(a.lo(axis) - b.lo(axis)) <= border && Math.abs(a.hi(axis) - b.hi(axis)) <= border);
    }
}
