package io.tilefuse.storage.tiling;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import java.util.ArrayList;
import java.util.List;

/** Cuts each axis at listed coordinates. Each is the last of its piece, but for the first, which starts the axis. */
final class DirectionalTiling {
    private DirectionalTiling() {}

    static List<Domain> pieces(List<List<Long>> cuts, Domain domain) {
        List<Domain> pieces = List.of(domain);
        for (int axis = 0; axis < cuts.size(); axis++) {
            List<Interval> parts = parts(cuts.get(axis), domain.interval(axis));
            Tilings.requireFewPieces((long) pieces.size() * parts.size());
            List<Domain> finer = new ArrayList<>();
            for (Domain piece : pieces) {
                for (Interval part : parts) {
                    finer.add(piece.with(axis, part.lo(), part.hi()));
                }
            }
            pieces = finer;
        }
        return pieces;
    }

    private static List<Interval> parts(List<Long> cuts, Interval axis) {
        if (!cuts.isEmpty() && (cuts.get(0) != axis.lo() || cuts.get(cuts.size() - 1) != axis.hi())) {
            throw ErrorCode.BAD_TILING
                    .error(
                            "the cuts from %d to %d do not span the axis %s",
                            cuts.get(0), cuts.get(cuts.size() - 1), axis)
                    .advise("Begin and end each list at the array's bounds, or write [*] to leave the axis whole.");
        }
        if (cuts.size() < 2) {
            return List.of(axis);
        }
        List<Interval> parts = new ArrayList<>();
        long start = axis.lo();
        for (long end : cuts.subList(1, cuts.size())) {
            if (end < start || end > axis.hi()) {
                throw ErrorCode.BAD_TILING
                        .error("the cut at %d is out of order", end)
                        .advise("List the cuts of each axis in rising order, each once.");
            }
            parts.add(new Interval(start, end));
            start = end + 1;
        }
        return parts;
    }
}
