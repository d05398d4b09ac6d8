package io.tilefuse.binder.cell;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.binder.value.Offsets;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.ops.CellOp;
import io.tilefuse.model.ops.Comparisons;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Index;
import io.tilefuse.model.tree.Marray;
import io.tilefuse.model.tree.Mode;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Quantile;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Condenses a cell over some points, band by band.
 *
 * @param passes true at the points that take part
 * @param wide whether an integer sum may have 64 bits; if not, it is an error for it to need them
 * @param weight of each point, as a double
 */
public record Aggregation(
        CondensedPoints points,
        Expr passes,
        boolean wide,
        Position position,
        Optional<Expr> weight,
        Optional<Quorum> quorum) {
    public Aggregation(CondensedPoints points, Expr passes, boolean wide, Position position) {
        this(points, passes, wide, position, Optional.empty(), Optional.empty());
    }

    public Aggregation needing(Quorum cells) {
        return new Aggregation(points, passes, wide, position, weight, Optional.of(cells));
    }

    Aggregation inScan() {
        return new Aggregation(points.inScan(), passes, wide, position, weight, quorum);
    }

    /** Whether a band's cell takes part, and is neither missing, null nor NaN. */
    Expr has(Cell band) {
        return Exprs.select(passes, Exprs.not(CellFunctions.isNull(band).value()), Constant.FALSE);
    }

    /** A result, which is missing if too few of its cells are there. */
    Cell finished(Cell result, Expr there) {
        if (quorum.isEmpty()) {
            return result;
        }
        Expr tooFew = quorum.get().isMissed(points, there);
        return result.mapLanes(lane -> lane.alsoMissing(tooFew)).derivedFrom(List.of(Cell.MISSING));
    }

    /** A point whose weight is missing, null or 0 takes no part. One whose weight is 0 is not missed either. */
    public Aggregation weighted(Cell by) {
        Expr number = Exprs.convert(by.value(), Atom.DOUBLE);
        Expr weighs = Exprs.not(Exprs.or(CellFunctions.isNull(by).value(), Exprs.isZero(by.value())));
        Expr weightless = Exprs.select(CellFunctions.isNull(by).value(), Constant.FALSE, Exprs.isZero(by.value()));
        return new Aggregation(
                points,
                Exprs.and(passes, weighs),
                wide,
                position,
                Optional.of(number),
                quorum.map(own -> own.excusing(weightless)));
    }

    /** Exact, of the cells that are neither null nor NaN. */
    public Cell quantile(Quantile quantile, Cell cell) {
        return cell.mapBands(band -> {
            CellFunctions.atom("a percentile", band);
            Expr result = ranked(quantile, band, band.value());
            return finished(Cell.of(band.lane().like(result).missingWhere(Constant.FALSE), NullSet.NONE), has(band));
        });
    }

    /** The most frequent cell, in its own type. */
    public Cell mode(Cell cell) {
        return cell.mapBands(band -> {
            Atom type = CellFunctions.atom("mode_cells", band);
            // Adding zero makes one value of its two signs.
            Expr value = type.isFloating()
                    ? Exprs.add(band.value(), Constant.zero(type))
                    : CellFunctions.exactInDouble(band.value(), position);
            Expr mode = ranked(new Mode(), band, value);
            Lane lane = band.lane().like(Casts.cast(mode, type));
            return finished(Cell.of(lane.missingWhere(Exprs.isNan(mode)), NullSet.NONE), has(band));
        });
    }

    private Expr ranked(OrderStatistic statistic, Cell band, Expr number) {
        return points.condense(statistic, CellFunctions.nanWhereAbsent(band, number));
    }

    /** The result has no null set, and no holes but the missing results of cells that are all missing. */
    public Cell apply(Condenser condenser, Cell operand) {
        if (operand.isStruct() && (condenser == Condenser.LEAST || condenser == Condenser.GREATEST)) {
            return lexicographic(condenser, operand.settled());
        }
        return operand.mapBands(band -> {
            if (band.type() instanceof ComplexType) {
                return finished(
                        complex(condenser, band.settled()),
                        Exprs.not(band.settled().anyMissing()));
            }
            if (quorum.orElse(null) instanceof Quorum.Everyone
                    && weight.isEmpty()
                    && !(condenser == Condenser.SAMPLE_VARIANCE || condenser == Condenser.SAMPLE_DEVIATION)
                    && band.value().type().isFloating()) {
                // A NaN spoils just the windows that it is in, so nothing need be counted.
                Constant nan = Constant.of(band.value().type(), Double.NaN);
                Expr value = Exprs.select(band.lane().missing(), nan, Exprs.select(band.isNull(), nan, band.value()));
                Lane lane = new Statistics(
                                this,
                                Cell.of(
                                        new Lane(
                                                value,
                                                Constant.FALSE,
                                                band.lane().band()),
                                        NullSet.NONE),
                                true)
                        .of(condenser);
                return finished(Cell.of(lane, NullSet.NONE), Constant.TRUE);
            }
            // A quorum counts no NaN, so the result must skip it too, even in an array without coordinates.
            Cell settled = (quorum.isPresent() ? band.derivedFrom(List.of(Cell.MISSING)) : band).settled();
            return finished(Cell.of(new Statistics(this, settled, false).of(condenser), NullSet.NONE), has(band));
        });
    }

    /** Each band's extreme among the cells that have the extremes of all the bands before it. */
    private Cell lexicographic(Condenser condenser, Cell cell) {
        List<Cell> winners = new ArrayList<>();
        Expr tied = passes;
        for (Cell band : cell.bands()) {
            Cell winner = new Aggregation(points, tied, wide, position).apply(condenser, band);
            for (int n = 0; n < band.lanes().size(); n++) {
                tied = Exprs.select(
                        tied,
                        Comparisons.same(band.values().get(n), winner.values().get(n)),
                        Constant.FALSE);
            }
            winners.add(winner);
        }
        return Cell.struct((StructType) cell.type(), winners, NullSet.NONE);
    }

    private Cell complex(Condenser condenser, Cell band) {
        List<Lane> parts = band.lanes().stream()
                .map(part -> part.with(Exprs.convert(part.value(), Atom.DOUBLE)))
                .toList();
        if (condenser == Condenser.PRODUCT) {
            return product(new Cell(ComplexType.CFLOAT64, parts, NullSet.NONE));
        }
        if (condenser != Condenser.SUM && condenser != Condenser.MEAN) {
            CellFunctions.atom(condenser.toString(), band);
        }
        return new Cell(
                ComplexType.CFLOAT64,
                parts.stream()
                        .map(part -> new Statistics(
                                        this, Cell.of(part, NullSet.NONE).derivedFrom(List.of(band)), false)
                                .of(condenser))
                        .toList(),
                NullSet.NONE);
    }

    /** A reducer works on one number, and a complex product mixes two. So neighbours are multiplied, level by level. */
    private Cell product(Cell factor) {
        Cell one = Cell.of(ComplexType.CFLOAT64, List.of(Constant.of(Atom.DOUBLE, 1), Constant.zero(Atom.DOUBLE)));
        Cell level = Cell.of(
                factor.type(),
                factor.when(Exprs.not(factor.anyMissing()), one)
                        .when(passes, one)
                        .values());
        List<Index> axes = points.over();
        for (int axis = 0; axis < axes.size(); axis++) {
            while (axes.get(axis).extent() > 1) {
                Domain space = Index.space(axes);
                List<Index> halved = Index.over(space.with(axis, 0, space.hi(axis) / 2));
                List<Expr> even = new ArrayList<>(halved);
                even.set(axis, Exprs.multiply(halved.get(axis), Constant.index(2)));
                List<Expr> odd = new ArrayList<>(even);
                odd.set(axis, Offsets.plus(even.get(axis), 1));
                Cell second = read(level, axes, odd).when(Exprs.within(space, odd), one);
                level = new Operations(position).apply(CellOp.MULTIPLY, read(level, axes, even), second);
                axes = halved;
            }
        }
        return read(level, axes, Collections.nCopies(axes.size(), Constant.index(0)));
    }

    private static Cell read(Cell cell, List<Index> axes, List<? extends Expr> place) {
        return cell.mapLanes(lane -> lane.with(Read.of(Marray.blocking(axes, lane.value()), place)));
    }
}
