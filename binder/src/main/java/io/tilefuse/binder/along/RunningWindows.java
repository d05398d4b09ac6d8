package io.tilefuse.binder.along;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.cell.CondensedMeaning;
import io.tilefuse.binder.cell.CondensedPoints;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.Span;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Prefixes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * {@code running}: all steps so far along each of some axes.
 *
 * @param grouped the one of those on which only the steps of the same group count, if there are groups
 */
public record RunningWindows(List<Span> axes, Set<Integer> along, int grouped, Optional<Groups> groups)
        implements Neighbourhoods {
    @Override
    public Neighbourhood at(List<Index> place) {
        List<Index> over = new ArrayList<>();
        List<CondensedPoints.Share> shares = new ArrayList<>();
        List<Expr> offsets = new ArrayList<>(place);
        for (int axis : along) {
            Index step = new Index(axes.get(axis).extent());
            Groups runs = groups.filter(own -> axis == grouped).orElseGet(() -> Groups.whole(step.extent()));
            over.add(step);
            if (runs.areUnbroken()) {
                offsets.set(axis, step);
                shares.add(new CondensedPoints.Share(new Prefixes(runs), place.get(axis)));
            } else {
                LinedUp lined = LinedUp.of(runs);
                offsets.set(axis, LookupTables.offset(lined.offsets, step));
                shares.add(new CondensedPoints.Share(
                        new Prefixes(lined.runs),
                        LookupTables.offset(lined.places, place.get(axis)),
                        LookupTables.read(Atom.BOOL, lined.gaps(), step)));
            }
        }
        CondensedPoints points = new CondensedPoints(over, shares, true);
        return new Neighbourhood(points, offsets, Constant.TRUE, points::count, Optional.empty());
    }

    /** An axis whose steps are put group by group, with the offset at each place and the place of each offset. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record LinedUp(Groups runs, long[] offsets, long[] places) {
        static LinedUp of(Groups groups) {
            int length = Math.toIntExact(groups.length());
            long[] next = groups.sizes();
            Arrays.parallelPrefix(next, Long::sum);
            long[] sizes = groups.sizes();
            Arrays.setAll(next, group -> next[group] - sizes[group]);
            long[] offsets = new long[length];
            long[] places = new long[length];
            int[] groupAt = new int[length];
            groups.forEachRun(new Interval(0, length - 1), Interval.ALL, (group, lo, hi) -> {
                for (int offset = (int) lo; offset <= hi; offset++) {
                    int place = (int) next[group]++;
                    places[offset] = place;
                    offsets[place] = offset;
                    groupAt[place] = group;
                }
            });
            return new LinedUp(Groups.of(groups.count(), groupAt), offsets, places);
        }

        /** For each place, 1 if its step does not follow that of the place before. */
        byte[] gaps() {
            byte[] gaps = new byte[offsets.length];
            for (int place = 1; place < gaps.length; place++) {
                gaps[place] = (byte) (offsets[place] == offsets[place - 1] + 1 ? 0 : 1);
            }
            return gaps;
        }
    }

    @Override
    public CondensedMeaning meaning(String method) {
        return CondensedMeaning.along(method, along.stream().map(axes::get).toList(), "running");
    }
}
