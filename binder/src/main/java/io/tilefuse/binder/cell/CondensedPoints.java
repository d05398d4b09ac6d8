package io.tilefuse.binder.cell;

import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.LookupTables;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.tree.Combiner;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Groups;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Members;
import io.tilefuse.model.tree.Monoid;
import io.tilefuse.model.tree.Prefixes;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Reducer;
import io.tilefuse.model.tree.StatePart;
import io.tilefuse.model.tree.Windows;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The points that one result of a condenser is made from.
 *
 * @param shares for some of the first indices, the offsets that take part. The other indices take part whole
 * @param scanned whether even a plain reducer is to go through a scan, as it must for windows
 */
public record CondensedPoints(List<Index> over, List<Share> shares, boolean scanned) {
    /**
     * The members of one result.
     *
     * @param followsGap where the steps were rearranged, whether a point's cell is not next to that of the point before
     */
    public record Share(Members members, Expr result, Expr followsGap) {
        public Share(Members members, Expr result) {
            this(members, result, Constant.FALSE);
        }
    }

    public static CondensedPoints all(List<Index> over) {
        return new CondensedPoints(over, List.of(), false);
    }

    /** The same points for a condenser that has a monoid. What else it wants to know then shares its scan. */
    CondensedPoints inScan() {
        return new CondensedPoints(over, shares, true);
    }

    Domain space() {
        return Index.space(over);
    }

    /** Whether they are all the points of the indices. */
    boolean areWhole() {
        return shares.isEmpty();
    }

    /** Whether neighbouring results share points. What is condensed must then not depend on the result. */
    boolean slide() {
        return shares.stream().anyMatch(share -> share.members().slide());
    }

    Expr condense(Combiner combiner, Expr body) {
        if (scanned && combiner instanceof Reducer reducer) {
            return fold(Monoid.of(reducer, body.type()), List.of(body)).get(0);
        }
        return areWhole()
                ? Condense.of(combiner, over, body)
                : Condense.of(
                        combiner, over, shares.get(0).members(), shares.get(0).result(), List.of(body));
    }

    /** The state of all the points in the order of their cells, from the state of each. It takes a scan for each index. */
    List<Expr> fold(Monoid monoid, List<Expr> point) {
        List<Expr> state = point;
        for (int axis = over.size() - 1; axis >= 0; axis--) {
            List<Index> outer = over.subList(0, axis);
            List<Index> swept = List.of(over.get(axis));
            Share share = axis < shares.size()
                    ? shares.get(axis)
                    : new Share(Groups.whole(over.get(axis).extent()), Constant.index(0));
            List<Expr> inner = state;
            // Each number of the next state reads all of this one, which must not be copied into each.
            state = IntStream.range(0, point.size())
                    .<Expr>mapToObj(
                            n -> Condense.of(new StatePart(monoid, n), swept, share.members(), share.result(), inner))
                    .map(part ->
                            outer.isEmpty() || point.size() == 1 ? part : Read.of(Marray.blocking(outer, part), outer))
                    .toList();
        }
        return state;
    }

    /** How many there are, as a double. */
    public Expr count() {
        Expr count = Constant.of(
                Atom.DOUBLE,
                over.stream().skip(shares.size()).mapToDouble(Index::extent).reduce(1, (a, b) -> a * b));
        for (Share share : shares) {
            count = Exprs.multiply(count, count(share));
        }
        return count;
    }

    private static Expr count(Share share) {
        Expr result = share.result();
        if (share.members() instanceof Groups groups) {
            return LookupTables.read(
                    Atom.DOUBLE, LongStream.of(groups.sizes()).asDoubleStream().toArray(), result);
        }
        Expr steps = Offsets.plus(result, 1);
        if (share.members() instanceof Windows windows) {
            return Exprs.convert(Exprs.min(steps, Constant.index(windows.length())), Atom.DOUBLE);
        }
        Groups runs = ((Prefixes) share.members()).runs();
        Expr start = runs.count() == 1
                ? Constant.index(0)
                : LookupTables.read(
                        Atom.INT64,
                        Coordinates.listing(runs.length())
                                .map(offset -> runs.runAround(offset).lo())
                                .toArray(),
                        result);
        return Exprs.convert(Offsets.minus(steps, start), Atom.DOUBLE);
    }

    /** How many of them meet a condition, as a double. */
    Expr count(Expr condition) {
        return condition.equals(Constant.TRUE)
                ? count()
                : Exprs.convert(condense(Reducer.SUM, Exprs.convert(condition, Atom.INT64)), Atom.DOUBLE);
    }

    /** Whether any of them meets a condition. */
    Expr any(Expr condition) {
        if (condition instanceof Constant) {
            return areWhole() || slide()
                    ? condition
                    : Exprs.and(condition, Exprs.less(Constant.zero(Atom.DOUBLE), count()));
        }
        return Exprs.less(Constant.zero(Atom.LONG), condense(Reducer.MAX, Exprs.convert(condition, Atom.LONG)));
    }

    /** Whether the point before this one along the first index belongs to another group. */
    Expr beginsRun() {
        if (areWhole()) {
            return Constant.FALSE;
        }
        if (!(shares.get(0).members() instanceof Groups groups) || groups.areUnbroken()) {
            return shares.get(0).followsGap();
        }
        byte[] starts = new byte[Math.toIntExact(groups.length())];
        groups.forEachRun(new Interval(0, starts.length - 1), Interval.ALL, (group, lo, hi) -> starts[(int) lo] = 1);
        return LookupTables.read(Atom.BOOL, starts, over.get(0));
    }
}
