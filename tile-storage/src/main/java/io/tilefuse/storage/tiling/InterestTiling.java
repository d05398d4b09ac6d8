package io.tilefuse.storage.tiling;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Cuts at the borders of areas, so that reading an area reads no cell outside it. */
final class InterestTiling {
    private static final int MOST_AREAS = 1000;

    private InterestTiling() {}

    /** The parts of the areas that lie in the domain. An area with no such part is a mistake. */
    static List<Domain> within(List<Domain> areas, Domain domain) {
        if (areas.size() > MOST_AREAS) {
            throw ErrorCode.BAD_TILING
                    .error("a tiling may list at most %d areas", MOST_AREAS)
                    .advise("List fewer areas, or use a regular tiling.");
        }
        for (Domain area : areas) {
            Tilings.requireDimension(area.dimension(), domain);
            if (!area.intersects(domain)) {
                throw ErrorCode.BAD_TILING
                        .error("the area %s lies outside the array %s", area, domain)
                        .advise("Give areas in the array's own coordinates.");
            }
        }
        return BoxSets.clip(areas, domain);
    }

    /** Pieces that make up the domain. Neighbours in the same areas are joined, up to so many cells. */
    static List<Domain> pieces(List<Domain> areas, Domain domain, long regroupCells) {
        List<Domain> inside = new ArrayList<>();
        for (int n = 0; n < areas.size(); n++) {
            Domain area = areas.get(n);
            List<Domain> finer = new ArrayList<>();
            for (Domain piece : inside) {
                Optional<Domain> common = piece.intersection(area);
                finer.add(common.orElse(piece));
                common.ifPresent(part -> finer.addAll(BoxSets.peel(piece, part)));
            }
            finer.addAll(BoxSets.subtract(area, areas.subList(0, n)));
            Tilings.requireFewPieces(finer.size());
            inside = finer;
        }
        Map<List<Domain>, List<Domain>> byAreas = new LinkedHashMap<>();
        for (Domain piece : inside) {
            byAreas.computeIfAbsent(areas.stream().filter(piece::intersects).toList(), key -> new ArrayList<>())
                    .add(piece);
        }
        List<Domain> pieces = new ArrayList<>();
        byAreas.values().forEach(alike -> pieces.addAll(joined(alike, domain.dimension(), regroupCells)));
        pieces.addAll(joined(BoxSets.subtract(domain, areas), domain.dimension(), Long.MAX_VALUE));
        return pieces;
    }

    private static List<Domain> joined(List<Domain> pieces, int dimension, long mostCells) {
        List<Domain> joined = pieces;
        for (int axis = dimension - 1; axis >= 0; axis--) {
            joined = joinedAlong(axis, joined, mostCells);
        }
        return joined;
    }

    private static List<Domain> joinedAlong(int axis, List<Domain> pieces, long mostCells) {
        List<Domain> joined = new ArrayList<>();
        Map<Domain, Domain> growing = new LinkedHashMap<>(); // by cross-section
        for (Domain piece : pieces.stream()
                .sorted(Comparator.comparingLong(box -> box.lo(axis)))
                .toList()) {
            growing.merge(piece.with(axis, 0, 0), piece, (run, next) -> {
                if (run.hi(axis) + 1 == next.lo(axis) && run.hull(next).cells() <= mostCells) {
                    return run.hull(next);
                }
                joined.add(run);
                return next;
            });
        }
        joined.addAll(growing.values());
        return joined;
    }
}
