package io.tilefuse.binder.cell;

import static io.tilefuse.model.tree.Exprs.convert;
import static io.tilefuse.model.tree.Exprs.select;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.type.Atom;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.model.ops.ArithmeticFormulas;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Condense;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.tree.Reducer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The condensers of one band of real numbers, each written as a few {@link Condense} nodes and the arithmetic that
 * finishes them. A cell that does not count contributes the reducer's neutral element. The nodes of one condenser, and
 * of its neighbours in the query, later share one scan.
 */
final class Statistics {
    private final Aggregation aggregation;
    private final CondensedPoints points;
    private final Cell band;
    private final Expr value;
    private final Atom type;

    /** The cell passes the filter and is no hole. */
    private final Expr exists;

    /** It exists and is not null. */
    private final Expr counts;

    /** Whether an extreme may go by the rules of floating numbers, under which one NaN makes it NaN. */
    private final boolean spreadsNan;

    /** The band must be settled. */
    Statistics(Aggregation aggregation, Cell band, boolean spreadsNan) {
        this.spreadsNan = spreadsNan;
        this.aggregation = aggregation;
        this.points = aggregation.points();
        this.band = band;
        this.value = band.value();
        this.type = value.type();
        this.exists = andThen(aggregation.passes(), Exprs.not(band.lane().missing()));
        this.counts = andThen(exists, Exprs.not(band.isNull()));
    }

    /** An {@code and} whose second test cannot fail where the first is false. */
    private static Expr andThen(Expr first, Expr second) {
        return second instanceof Constant ? Exprs.and(first, second) : select(first, second, Constant.FALSE);
    }

    Lane of(Condenser condenser) {
        Expr result = aggregation
                .weight()
                .flatMap(weight -> new WeightedStatistics(
                                points, counts, condenser == Condenser.COUNT ? bool(condenser).value : value, weight)
                        .of(condenser))
                .orElseGet(() -> value(condenser));
        Lane lane = condenser.keepsUnit(band.lane().band())
                ? band.lane().like(result)
                : band.lane().with(result);
        return lane.missingWhere(band.nullFill() ? lacksCells(condenser) : Constant.FALSE);
    }

    /** Where too few cells count for there to be a result. A mean and what follows from it are NaN there, which says as much. */
    private Expr lacksCells(Condenser condenser) {
        return switch (condenser) {
            case COUNT, MEAN, VARIANCE, DEVIATION -> Constant.FALSE;
            case SAMPLE_VARIANCE, SAMPLE_DEVIATION -> Exprs.less(count(), Constant.of(Atom.DOUBLE, 2));
            default -> Exprs.not(any(counts));
        };
    }

    private Expr value(Condenser condenser) {
        Expr result = switch (condenser) {
            case SUM -> total(Reducer.SUM);
            case PRODUCT -> total(Reducer.PRODUCT);
            case MEAN -> mean();
            case COUNT -> bool(condenser).total(Reducer.SUM);
            case MIN, LEAST -> extreme(Reducer.MIN);
            case MAX, GREATEST -> extreme(Reducer.MAX);
            case ALL -> bool(condenser).extreme(Reducer.MIN);
            case SOME -> bool(condenser).extreme(Reducer.MAX);
            case PARITY ->
                Casts.cast(Exprs.and(bool(condenser).fold(Reducer.SUM, Atom.INT64), Constant.index(1)), Atom.BOOL);
            case VARIANCE -> variance(0);
            case SAMPLE_VARIANCE -> variance(1);
            case DEVIATION -> Exprs.apply(Primitive.SQRT, variance(0));
            case SAMPLE_DEVIATION -> Exprs.apply(Primitive.SQRT, variance(1));
        };
        if (band.isNull().equals(Constant.FALSE)) {
            return result;
        }
        Expr allNull = Exprs.and(any(exists), Exprs.not(any(counts)));
        return select(allNull, Casts.cast(first(), result.type()), result);
    }

    private Statistics bool(Condenser condenser) {
        if (type != Atom.BOOL) {
            throw (condenser == Condenser.COUNT ? ErrorCode.COUNT_NEEDS_BOOL : ErrorCode.BOOL_ARRAY_EXPECTED)
                    .error("this condenser needs bool cells, not %s", type)
                    .advise("Condense a comparison, such as a != 0.");
        }
        return this;
    }

    private Expr total(Reducer reducer) {
        if (type.isFloating()) {
            return reducer == Reducer.PRODUCT ? product() : fold(reducer, Atom.DOUBLE);
        }
        Expr total = convert(fold(reducer, Atom.INT64), Atom.integer(Long.BYTES, type.isSigned()));
        if (!sumFits(Atom.INT64) || reducer == Reducer.PRODUCT) {
            total = ArithmeticFormulas.unlessOverflowed(
                    total, fold(reducer, Atom.DOUBLE), overflow(reducer, total.type()));
        }
        if (aggregation.wide() || ArithmeticFormulas.is64Bits(type)) {
            return total;
        }
        Atom narrow = Atom.integer(Integer.BYTES, type.isSigned());
        return reducer == Reducer.SUM && sumFits(narrow)
                ? convert(total, narrow)
                : Casts.narrow(total, narrow, overflow(reducer, narrow));
    }

    /** Finite factors give NaN only where one part of them reached zero and another overflowed. That product is zero. */
    private Expr product() {
        Expr product = fold(Reducer.PRODUCT, Atom.DOUBLE);
        Expr allFinite = Exprs.not(any(andThen(counts, Exprs.isNan(Exprs.subtract(value, value)))));
        return select(Exprs.and(Exprs.isNan(product), allFinite), Constant.zero(Atom.DOUBLE), product);
    }

    private boolean sumFits(Atom sum) {
        double largest = Math.max(type.toDouble(type.greatest()), -type.toDouble(type.least()));
        return largest * (double) points.space().cells() < sum.toDouble(sum.greatest());
    }

    private RasqlException overflow(Reducer reducer, Atom result) {
        return ErrorCode.OVERFLOW
                .error("the %s does not fit %s", reducer, result)
                .advise("Cast the operand, as in (double)a.")
                .at(aggregation.position());
    }

    private Expr mean() {
        Atom sum = !type.isFloating() && sumFits(Atom.INT64) ? Atom.INT64 : Atom.DOUBLE;
        return Exprs.divide(convert(fold(Reducer.SUM, sum), Atom.DOUBLE), count());
    }

    private Expr variance(int lostDegrees) {
        Expr spread = points.slide()
                ? Moments.of(points, counts, Optional.empty(), value, value).spreadOfX()
                : spread();
        return Exprs.divide(
                spread,
                Exprs.max(Exprs.subtract(count(), Constant.of(Atom.DOUBLE, lostDegrees)), Constant.of(Atom.DOUBLE, 1)));
    }

    /**
     * Sums of squares lose every digit when the mean is large, unless the cells are first moved near to zero. Any of
     * their own values will do for that, so the first cell serves and one pass is enough. Where that one may not count,
     * the mean serves, at the price of a second pass. Windows have no centre in common, so each state has its own.
     */
    private Expr spread() {
        Expr centre = counts.equals(Constant.TRUE) && points.areWhole() ? convert(first(), Atom.DOUBLE) : mean();
        Constant zero = Constant.zero(Atom.DOUBLE);
        Expr distance = select(counts, Exprs.subtract(convert(value, Atom.DOUBLE), centre), zero);
        Expr sum = condense(Reducer.SUM, distance);
        Expr squares = condense(Reducer.SUM, Exprs.multiply(distance, distance));
        return Exprs.max(zero, Exprs.subtract(squares, Exprs.divide(Exprs.multiply(sum, sum), count())));
    }

    private Expr extreme(Reducer reducer) {
        Constant neutral = new Constant(type, reducer.neutral(type));
        if (type.isFloating() && (band.nullFill() || spreadsNan)) {
            return condense(reducer, select(counts, value, neutral));
        }
        if (type.isFloating()) {
            Expr isNumber = andThen(counts, Exprs.equal(value, value));
            Expr onlyNans = Exprs.and(any(counts), Exprs.not(any(isNumber)));
            return select(onlyNans, Constant.of(type, Double.NaN), condense(reducer, select(isNumber, value, neutral)));
        }
        Expr candidate = select(counts, value, neutral);
        if (type == Atom.UINT64) {
            // With the top bit flipped, unsigned values are in signed order.
            Constant top = Constant.index(Long.MIN_VALUE);
            Expr signed = Exprs.apply(Primitive.XOR, convert(candidate, Atom.INT64), top);
            return convert(Exprs.apply(Primitive.XOR, condense(reducer, signed), top), type);
        }
        Expr extreme = condense(reducer, convert(candidate, Atom.LONG.holds(type) ? Atom.LONG : Atom.INT64));
        return type == Atom.BOOL ? Casts.cast(extreme, type) : convert(extreme, type);
    }

    /** The value of the first cell that exists, in the order of the cells. */
    private Expr first() {
        Domain space = points.space();
        List<Expr> place = new ArrayList<>(Collections.nCopies(space.dimension(), Constant.index(0)));
        if (!exists.equals(Constant.TRUE) || !points.areWhole()) {
            long[] strides = space.strides();
            Expr rank = Constant.index(0);
            for (int axis = 0; axis < strides.length; axis++) {
                rank = Offsets.plus(rank, Exprs.multiply(points.over().get(axis), Constant.index(strides[axis])));
            }
            Expr least = condense(Reducer.MIN, select(exists, rank, Constant.index(Long.MAX_VALUE)));
            for (int axis = 0; axis < strides.length; axis++) {
                Expr steps = Exprs.divide(least, Constant.index(strides[axis]));
                place.set(axis, Exprs.apply(Primitive.REMAINDER, steps, Constant.index(space.extent(axis))));
            }
        }
        return Read.of(Marray.of(points.over(), value), place);
    }

    private Expr count() {
        return points.count(counts);
    }

    private Expr any(Expr condition) {
        return points.any(condition);
    }

    /** The sum or product of the cells that count. They are chosen before they are widened, while lanes are narrow. */
    private Expr fold(Reducer reducer, Atom accumulator) {
        return condense(
                reducer, convert(select(counts, value, new Constant(type, reducer.neutral(type))), accumulator));
    }

    private Expr condense(Reducer reducer, Expr body) {
        return points.condense(reducer, body);
    }
}
