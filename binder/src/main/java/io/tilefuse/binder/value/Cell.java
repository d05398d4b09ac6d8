package io.tilefuse.binder.value;

import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.array.TiledArray;
import io.tilefuse.model.ops.Comparisons;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Leaf;
import io.tilefuse.model.tree.Read;
import io.tilefuse.model.type.NullSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * A value of a cell type.
 *
 * @param lanes one for each channel
 * @param nulls the values that count as null
 * @param nullFill whether the fill value is null, as an imported array's is. A hole is then a missing cell, and so is a
 *     NaN, which the lanes say only once they are {@linkplain #settled settled}
 */
public record Cell(CellType type, List<Lane> lanes, NullSet nulls, boolean nullFill) {
    /** rasdaman takes a value for null if it is this near to one. */
    private static final double NULL_TOLERANCE = 2.2e-16;

    /** What {@code null} means. Any type can hold it. */
    public static final Cell MISSING =
            new Cell(Atom.BOOL, List.of(new Lane(Constant.FALSE, Constant.TRUE)), NullSet.NONE, true);

    public Cell(CellType type, List<Lane> lanes, NullSet nulls) {
        this(type, lanes, nulls, false);
    }

    public static Cell of(Expr number) {
        return of(Lane.of(number), NullSet.NONE);
    }

    public static Cell of(Lane lane, NullSet nulls) {
        return new Cell(lane.value().type(), List.of(lane), nulls);
    }

    /** A cell with no holes and no nulls. */
    public static Cell of(CellType type, List<? extends Expr> channels) {
        return new Cell(type, channels.stream().map(Lane::of).toList(), NullSet.NONE);
    }

    /** A struct of these bands, with the field names of the template. */
    public static Cell struct(StructType template, List<Cell> bands, NullSet nulls) {
        List<Lane> lanes = bands.stream().flatMap(band -> band.lanes.stream()).toList();
        return new Cell(template.withBands(bands.stream().map(Cell::type).toList()), lanes, nulls).derivedFrom(bands);
    }

    /** The cell of an array at the coordinates. Outside its domain the cell is zero. */
    public static Cell read(TiledArray array, List<? extends Expr> coordinates, NullSet nulls) {
        List<Lane> lanes = new ArrayList<>();
        for (TiledArray part : array.parts()) {
            List<Atom> types = part.cellType().channels();
            for (int channel = 0; channel < types.size(); channel++) {
                Expr present =
                        part.hasHoles(channel) ? Read.of(new Leaf.Presence(part, channel), coordinates) : Constant.TRUE;
                lanes.add(new Lane(
                        Read.of(new Leaf.Values(part, channel, types.get(channel)), coordinates), Exprs.not(present)));
            }
        }
        return new Cell(array.cellType(), lanes, nulls);
    }

    public boolean isStruct() {
        return type instanceof StructType;
    }

    public List<Cell> bands() {
        List<Cell> bands = new ArrayList<>();
        int first = 0;
        for (CellType band : type.bands()) {
            int next = first + band.channels().size();
            bands.add(new Cell(band, lanes.subList(first, next), nulls, nullFill));
            first = next;
        }
        return bands;
    }

    /** The results of a function on each band that is not itself a struct. */
    public Cell mapBands(UnaryOperator<Cell> function) {
        if (!(type instanceof StructType struct)) {
            return function.apply(this).derivedFrom(List.of(this));
        }
        List<Cell> results =
                bands().stream().map(band -> band.mapBands(function)).toList();
        return struct(struct, results, results.get(0).nulls);
    }

    public Cell mapLanes(UnaryOperator<Lane> function) {
        return new Cell(type, lanes.stream().map(function).toList(), nulls, nullFill);
    }

    public Cell withNulls(NullSet set) {
        return new Cell(type, lanes, set, nullFill);
    }

    /** This cell, whose fill value is null if that of any of its operands is. */
    public Cell derivedFrom(List<Cell> operands) {
        return nullFill || operands.stream().noneMatch(Cell::nullFill) ? this : new Cell(type, lanes, nulls, true);
    }

    /** This cell with every missing value marked so, for whatever would not pass a NaN on. */
    public Cell settled() {
        return nullFill ? mapLanes(Lane::withoutNans) : this;
    }

    /** Whether this cell can be missing, and not just a hole that shows a number. */
    public boolean mayBeMissing() {
        return nullFill && settled().lanes.stream().anyMatch(Lane::mayBeMissing);
    }

    /** The first lane, which for an atom is the only one. */
    public Lane lane() {
        return lanes.get(0);
    }

    public Expr value() {
        return lane().value();
    }

    public List<Expr> values() {
        return lanes.stream().map(Lane::value).toList();
    }

    public Expr anyMissing() {
        return lanes.stream().map(Lane::missing).reduce(Constant.FALSE, Exprs::or);
    }

    /** The cell that holds the fill value in every band. */
    public Cell fill() {
        if (nullFill) {
            return mapLanes(lane -> new Lane(Constant.zero(lane.value().type()), Constant.TRUE));
        }
        return mapBands(band -> {
            Constant fill = Constant.of(band.value().type(), nulls.fill());
            List<Constant> parts = band.lanes.size() == 1 ? List.of(fill) : List.of(fill, Constant.zero(fill.type()));
            return of(band.type, parts).withNulls(nulls);
        });
    }

    /** This cell with the fill value in the place of holes. */
    public Cell filled() {
        if (nullFill || lanes.stream().noneMatch(Lane::mayBeMissing)) {
            return this;
        }
        List<Expr> fills = fill().values();
        return new Cell(
                type,
                IntStream.range(0, lanes.size())
                        .mapToObj(n -> Lane.of(lanes.get(n).orElse(fills.get(n))))
                        .toList(),
                nulls);
    }

    /** This cell where the condition holds, and elsewhere the other, which has the same type. */
    public Cell when(Expr condition, Cell otherwise) {
        return new Cell(
                type,
                IntStream.range(0, lanes.size())
                        .mapToObj(n -> Lane.select(condition, lanes.get(n), otherwise.lanes.get(n)))
                        .toList(),
                nulls,
                nullFill || otherwise.nullFill);
    }

    /** Whether a band's value is in the null set. A complex number never is. */
    public Expr isNull() {
        Expr any = Constant.FALSE;
        for (NullSet.Range range : type instanceof Atom ? nulls.ranges() : List.<NullSet.Range>of()) {
            any = Exprs.or(
                    any,
                    Double.isNaN(range.lo())
                            ? Exprs.isNan(value())
                            : isBetween(range.lo() - NULL_TOLERANCE, range.hi() + NULL_TOLERANCE));
        }
        return any;
    }

    private Expr isBetween(double lo, double hi) {
        Atom atom = value().type();
        Constant least = Constant.of(Atom.DOUBLE, lo);
        Constant greatest = Constant.of(Atom.DOUBLE, hi);
        if (!atom.isFloating()) {
            double first = Math.max(Math.ceil(lo), atom.toDouble(atom.least()));
            double last = Math.min(Math.floor(hi), atom.toDouble(atom.greatest()));
            if (first > last) {
                return Constant.FALSE;
            }
            least = Constant.of(atom, first);
            greatest = Constant.of(atom, last);
        }
        return least.equals(greatest)
                ? Comparisons.same(value(), least)
                : Exprs.and(Comparisons.lessOrEqual(least, value()), Comparisons.lessOrEqual(value(), greatest));
    }
}
