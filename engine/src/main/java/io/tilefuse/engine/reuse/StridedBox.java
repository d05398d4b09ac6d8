package io.tilefuse.engine.reuse;

import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Where the points of a box lie in a computation's own coordinates: a progression for each axis. */
record StridedBox(List<Progression> axes) {
    static StridedBox of(Domain box) {
        return new StridedBox(box.intervals().stream()
                .map(axis -> new Progression(axis.lo(), 1, axis.extent()))
                .toList());
    }

    int dimension() {
        return axes.size();
    }

    Progression axis(int n) {
        return axes.get(n);
    }

    /** The points at a box of places, which count from 0. */
    StridedBox part(Domain places) {
        Progression[] part = new Progression[axes.size()];
        Arrays.setAll(part, n -> new Progression(axis(n).at(places.lo(n)), axis(n).step(), places.extent(n)));
        return new StridedBox(List.of(part));
    }

    /** Whether the boxes around the two meet. */
    boolean isNear(StridedBox other) {
        for (int n = 0; n < axes.size(); n++) {
            if (axis(n).greatest() < other.axis(n).least() || other.axis(n).greatest() < axis(n).least()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Overlap: the parts of a box that a piece can give. This lattice is the box's.
     *
     * <p>A piece has a cell for each point of its first axes, so along those it can be trimmed and sampled. It has
     * condensed the others, and serves only a request that wants all that went into it. Where it has only every
     * second or third point that is wanted, it gives a part for each.
     *
     * @param held how many axes the piece has cells along
     * @param fewestPoints the least size at which such slices are worth the trouble
     */
    List<Domain> overlap(Domain box, StridedBox piece, int held, double fewestPoints) {
        List<Progression> places = new ArrayList<>();
        double points = 1;
        for (int n = 0; n < axes.size(); n++) {
            Progression shared = axis(n).placesOf(piece.axis(n)).orElse(null);
            if (shared == null
                    || (n >= held
                            && (shared.step() > 1
                                    || shared.count() < piece.axis(n).count()))) {
                return List.of();
            }
            places.add(shared);
            points *= shared.step() > 1 ? 1 : (double) shared.count();
        }
        if (points < fewestPoints && places.stream().anyMatch(shared -> shared.step() > 1)) {
            return List.of();
        }
        List<Domain> parts = List.of(box);
        for (int n = 0; n < axes.size(); n++) {
            parts = narrowed(parts, n, places.get(n));
        }
        return parts;
    }

    private static List<Domain> narrowed(List<Domain> boxes, int axis, Progression places) {
        long run = places.step() == 1 ? places.count() : 1;
        List<Domain> parts = new ArrayList<>();
        for (Domain box : boxes) {
            for (long n = 0; n < places.count(); n += run) {
                long lo = box.lo(axis) + places.at(n);
                parts.add(box.with(axis, lo, lo + run - 1));
            }
        }
        return parts;
    }
}
