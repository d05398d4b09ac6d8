package io.tilefuse.ogc.algebra;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Restatement;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The combinations of the iterators over dates that are in scope, numbered as rows.
 *
 * <p>rasql has no dates, and its iterators are integers. So the translator works a string out for each row beforehand,
 * finds the index that each selects, and leaves in the tree only a way from the row's number to that index. The tree of
 * a body is thus there once, however many dates there are.
 */
public final class IteratorRows {
    /** The one row outside all such iterators. */
    public static final IteratorRows NONE = new IteratorRows(null, new int[1], CoverageTerm.number(Trees.integer(0)));

    public static final int MOST = 100_000;

    private final @Nullable IteratorRows outer;

    /** For each row, the outer one that it belongs to. */
    private final int[] outerRows;

    private final CoverageTerm number;

    private IteratorRows(@Nullable IteratorRows outer, int[] outerRows, CoverageTerm number) {
        this.outer = outer;
        this.outerRows = outerRows;
        this.number = number;
    }

    public int size() {
        return outerRows.length;
    }

    /** The rows inside one more iterator, which counts from 0 and has so many steps in each of these rows. */
    public IteratorRows within(String variable, List<Integer> steps) {
        long[] starts = new long[size()];
        long total = 0;
        for (int row = 0; row < size(); row++) {
            starts[row] = total;
            total += steps.get(row);
        }
        requireFew(total);
        int[] owners = IntStream.range(0, size())
                .flatMap(row -> IntStream.range(0, steps.get(row)).map(step -> row))
                .toArray();
        CoverageTerm start = integers(starts, false);
        Expression sum = Trees.operation(Position.NOWHERE, "+", start.tree(), Trees.name(variable));
        return new IteratorRows(this, owners, start.with(sum).using(Set.of(variable)));
    }

    public static void requireFew(long dates) {
        if (dates > MOST) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error(
                            "iterators may run over at most %,d dates, counting those of inner ones for each outer one",
                            MOST)
                    .advise(
                            "Give a longer step, as in t(\"2023-01-01\":\"2023-12-31\":\"P1D\"), or iterate over domain(c, t).");
        }
    }

    /** Of two that are both in scope, the inner. */
    public IteratorRows inner(IteratorRows other) {
        return other.outer != null && other.isWithin(this) ? other : this;
    }

    private boolean isWithin(IteratorRows other) {
        return equals(other) || (outer != null && outer.isWithin(other));
    }

    /** A value for each of these rows, from one for each row of an outer iterator. */
    public <T> List<T> spread(IteratorRows owner, List<T> values) {
        if (outer == null || equals(owner)) {
            return values;
        }
        List<T> outside = outer.spread(owner, values);
        return IntStream.of(outerRows).mapToObj(outside::get).toList();
    }

    /**
     * The integer that has these values in the rows. It is arithmetic if they are evenly spaced, and else a table.
     *
     * @param isBound whether a length depends on it. No loop could be fitted to a table's values, so each is bound apart
     */
    public CoverageTerm integers(long[] values, boolean isBound) {
        long step = values.length > 1 ? values[1] - values[0] : 0;
        Position nowhere = Position.NOWHERE;
        if (IntStream.range(0, values.length).allMatch(row -> values[row] == values[0] + row * step)) {
            Expression times = Trees.operation(nowhere, "*", number.tree(), Trees.integer(step));
            return step == 0
                    ? CoverageTerm.number(Trees.integer(values[0]))
                    : number.with(Trees.operation(nowhere, "+", times, Trees.integer(values[0])));
        }
        Expression table = Trees.array(
                Atom.INT64,
                Domain.ofExtents(values.length),
                LongStream.of(values).asDoubleStream().toArray());
        Expression value = Trees.subset(nowhere, table, List.of(number.tree()));
        return number.with(isBound ? Trees.restated(value, Restatement.Simply.CONSTANT) : value);
    }
}
