package io.tilefuse.model.space;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;

/**
 * Where an array's cells go when steps are put between them or dropped.
 *
 * @param domain the array's afterwards
 * @param runs for each axis, the indices that are kept, in order. They also stay in order
 */
public record Relocation(Domain domain, List<List<Run>> runs) {
    /** Indices that all move by the same distance. */
    public record Run(Interval from, long shift) {
        public Interval to() {
            return new Interval(from.lo() + shift, from.hi() + shift);
        }
    }

    /** The runs of an axis, given the new index of each old one. */
    public static List<Run> runsOf(Interval old, LongUnaryOperator newIndex) {
        List<Run> runs = new ArrayList<>();
        long start = old.lo();
        for (long index = old.lo(); index <= old.hi(); index++) {
            if (index == old.hi() || newIndex.applyAsLong(index + 1) != newIndex.applyAsLong(index) + 1) {
                runs.add(new Run(new Interval(start, index), newIndex.applyAsLong(start) - start));
                start = index + 1;
            }
        }
        return runs;
    }

    /** Keeps a part of the domain, and moves it to the domain's corner. */
    public static Relocation keeping(Domain part, Domain domain) {
        return new Relocation(
                part.movedTo(domain.origin()),
                IntStream.range(0, part.dimension())
                        .mapToObj(axis -> List.of(new Run(part.interval(axis), domain.lo(axis) - part.lo(axis))))
                        .toList());
    }

    /** Where a box was before, if all of it comes from one run on each axis. */
    public Optional<Domain> sourceOf(Domain box) {
        List<Interval> sides = new ArrayList<>();
        for (int axis = 0; axis < box.dimension(); axis++) {
            Interval side = box.interval(axis);
            runs.get(axis).stream()
                    .filter(run -> run.to().contains(side))
                    .findFirst()
                    .ifPresent(run -> sides.add(new Interval(side.lo() - run.shift, side.hi() - run.shift)));
        }
        return sides.size() == box.dimension() ? Optional.of(Domain.of(sides)) : Optional.empty();
    }

    /** What this does to the image of the new domain's lattice, unless it moves cells onto the lattice or off it. */
    public Optional<Relocation> inImageOf(Lattice lattice) {
        List<List<Run>> images = new ArrayList<>();
        for (int axis = 0; axis < runs.size(); axis++) {
            int step = lattice.step(axis);
            List<Run> image = new ArrayList<>();
            for (Run run : runs.get(axis)) {
                if (run.shift % step != 0) {
                    return Optional.empty();
                }
                lattice.image(axis, run.from).ifPresent(from -> image.add(new Run(from, run.shift / step)));
            }
            images.add(image);
        }
        return images.contains(List.<Run>of())
                ? Optional.empty()
                : Optional.of(new Relocation(lattice.image(), images));
    }

    /** Whether every cell of the box stays where it is. */
    public boolean leaves(Domain box) {
        return IntStream.range(0, box.dimension())
                .allMatch(axis -> within(box, axis).equals(List.of(new Run(box.interval(axis), 0))));
    }

    /** The runs of an axis, cut to the box. */
    public List<Run> within(Domain box, int axis) {
        return runs.get(axis).stream()
                .filter(run -> run.from.intersects(box.interval(axis)))
                .map(run -> new Run(
                        new Interval(Math.max(run.from.lo(), box.lo(axis)), Math.min(run.from.hi(), box.hi(axis))),
                        run.shift))
                .toList();
    }
}
