package io.tilefuse.engine.reuse;

import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Difference: a request cut into disjoint boxes, each either found in a piece or missing. */
public record CacheCoverage(List<PiecePart> found, List<Domain> missing) {
    /** A remainder in more boxes than this costs more to arrange than further pieces would save. */
    private static final int MOST_MISSING = 2048;

    /** In this order boxes that fill a region leave few others open at any time. */
    public static final Comparator<Domain> BY_ORIGIN = (a, b) -> Arrays.compare(a.origin(), b.origin());

    /**
     * @param offers boxes within the request, which may overlap each other
     * @param held along how many of the first axes an offer can be cut
     */
    static CacheCoverage of(Domain request, List<PiecePart> offers, int held) {
        CacheCoverage cover = new CacheCoverage(new ArrayList<>(), new ArrayList<>(List.of(request)));
        offers.stream()
                .sorted(Comparator.comparing(PiecePart::box, BY_ORIGIN)
                        .thenComparingLong(offer -> -offer.box().cells()))
                .takeWhile(offer -> cover.missing.size() < MOST_MISSING)
                .forEach(offer -> cover.take(offer, held));
        return cover;
    }

    /** No point may be condensed twice, so an offer is taken only where it is still missing. */
    private void take(PiecePart offer, int held) {
        List<Domain> open = new ArrayList<>();
        missing.forEach(box -> box.intersection(offer.box()).ifPresent(open::add));
        boolean whole =
                open.stream().mapToLong(Domain::cells).sum() == offer.box().cells();
        for (Domain box : whole ? List.of(offer.box()) : open) {
            if (IntStream.range(held, box.dimension())
                    .allMatch(axis -> box.extent(axis) == offer.box().extent(axis))) {
                found.add(offer.trimmedTo(box));
                subtract(box);
            }
        }
    }

    private void subtract(Domain taken) {
        List<Domain> met = missing.stream().filter(taken::intersects).toList();
        missing.removeIf(taken::intersects);
        for (Domain box : met) {
            Domain rest = box;
            for (int axis = 0; axis < box.dimension(); axis++) {
                long lo = Math.max(rest.lo(axis), taken.lo(axis));
                long hi = Math.min(rest.hi(axis), taken.hi(axis));
                if (rest.lo(axis) < lo) {
                    missing.add(rest.with(axis, rest.lo(axis), lo - 1));
                }
                if (hi < rest.hi(axis)) {
                    missing.add(rest.with(axis, hi + 1, rest.hi(axis)));
                }
                rest = rest.with(axis, lo, hi);
            }
        }
    }
}
