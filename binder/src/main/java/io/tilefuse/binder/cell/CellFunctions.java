package io.tilefuse.binder.cell;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.Atom;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.ComplexType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Lane;
import io.tilefuse.model.ops.ArithmeticFormulas;
import io.tilefuse.model.ops.Casts;
import io.tilefuse.model.ops.Typing;
import io.tilefuse.model.tree.Checked;
import io.tilefuse.model.tree.Constant;
import io.tilefuse.model.tree.Expr;
import io.tilefuse.model.tree.Exprs;
import io.tilefuse.model.tree.Primitive;
import io.tilefuse.model.type.NullSet;
import java.util.Collections;
import java.util.List;

/** What is done to whole cells besides the table's operations: casts, {@code overlay}, {@code is null} and complex parts. */
public final class CellFunctions {
    private CellFunctions() {}

    /** A cast to a number type applies to every band, and one to a struct type goes band by band and renames. */
    public static Cell cast(Cell cell, CellType type) {
        if (type instanceof StructType struct) {
            Cell template = Cell.of(
                    struct, struct.channels().stream().map(Constant::zero).toList());
            return Bandwise.map(
                    "a cast to " + type,
                    List.of(template, cell),
                    band -> cast(band.get(1), band.get(0).type()));
        }
        return cell.mapBands(band -> {
            if (band.type() instanceof Atom && type instanceof Atom atom) {
                Expr value = band.nulls().isEmpty()
                        ? band.value()
                        : Exprs.select(band.isNull(), band.fill().value(), band.value());
                Lane lane = (atom.isFloating() ? band : band.settled()).lane();
                return Cell.of(lane.like(Casts.cast(value, atom)), band.nulls());
            }
            if (band.type() != type) {
                throw ErrorCode.UNSUPPORTED_TYPES
                        .error("%s cannot be cast to %s", band.type(), type)
                        .advise("Take a complex number apart with .re and .im, and build one with complex(re, im).");
            }
            return band;
        });
    }

    /** Gives each complex band the complex type of its place in {@code type}. No cast does that, but a file may need it. */
    public static Cell withComplexBandsOf(CellType type, Cell cell) {
        if (cell.type().matches(type) || type.bands().stream().noneMatch(ComplexType.class::isInstance)) {
            return cell;
        }
        Cell template =
                Cell.of(type, type.channels().stream().map(Constant::zero).toList());
        return Bandwise.map("encode", List.of(template, cell), pair -> {
            Cell band = pair.get(1);
            return pair.get(0).type() instanceof ComplexType wanted && band.type() instanceof ComplexType
                    ? new Cell(
                            wanted,
                            band.lanes().stream()
                                    .map(lane -> lane.like(Exprs.convert(lane.value(), wanted.part())))
                                    .toList(),
                            band.nulls(),
                            band.nullFill())
                    : band;
        });
    }

    /** The cell of {@code top}, unless it is zero in all bands, null or a hole. */
    public static Cell overlay(Cell lower, Cell upper) {
        Cell bottom = lower.settled();
        Cell top = upper.settled();
        Expr blank = top.lanes().stream()
                .map(lane -> Exprs.select(lane.missing(), Constant.TRUE, Exprs.isZero(lane.value())))
                .reduce(Constant.TRUE, Exprs::and);
        NullSet nulls = Operations.nullsOf(List.of(bottom, top));
        return Bandwise.map("overlay", List.of(bottom, top), band -> {
            Cell below = band.get(0);
            Cell above = band.get(1);
            Typing.requireEqual("overlay", atom("overlay", below), atom("overlay", above));
            Expr showsBelow = Exprs.select(
                    above.lane().missing(),
                    Constant.TRUE,
                    Exprs.and(Exprs.not(below.lane().missing()), Exprs.or(blank, above.isNull())));
            return below.when(showsBelow, above).withNulls(nulls);
        });
    }

    /** True for a hole, a member of the null set, and NaN. */
    public static Cell isNull(Cell cell) {
        return cell.mapBands(band -> {
            atom("is null", band);
            return Cell.of(Exprs.select(
                    band.lane().missing(), Constant.TRUE, Exprs.or(band.isNull(), Exprs.isNan(band.value()))));
        });
    }

    /** A band's number as a float or, if need be, a double, which is NaN where the cell is missing or null. */
    public static Expr nanWhereAbsent(Cell band, Expr number) {
        Atom type = Atom.FLOAT.holds(number.type()) ? Atom.FLOAT : Atom.DOUBLE;
        Constant absent = Constant.of(type, Double.NaN);
        return Exprs.select(
                band.lane().missing(), absent, Exprs.select(band.isNull(), absent, Exprs.convert(number, type)));
    }

    /** A number that is to be picked from among others as a double. It is an error if that would change it. */
    public static Expr exactInDouble(Expr number, Position position) {
        if (number.type().isFloating() || !ArithmeticFormulas.is64Bits(number.type())) {
            return number;
        }
        Expr size = Exprs.apply(Primitive.ABS, Exprs.convert(number, Atom.DOUBLE));
        return Checked.of(
                Exprs.lessOrEqual(Constant.of(Atom.DOUBLE, 0x1p53), size),
                ErrorCode.OVERFLOW
                        .error("integers can be told apart here only below 2^53")
                        .advise("Subtract a number that is near to them first.")
                        .at(position),
                number);
    }

    public static Cell complex(List<Cell> parts) {
        return Bandwise.map("complex", parts, band -> {
            CellType re = band.get(0).type();
            CellType im = band.get(1).type();
            ComplexType type = ComplexType.withParts(re)
                    .filter(found -> re.equals(im))
                    .orElseThrow(() -> ErrorCode.COMPLEX_PARTS
                            .error("complex needs two shorts, longs, floats or doubles, not %s and %s", re, im)
                            .advise("Cast both parts, as in complex((double)a, (double)b)."));
            Expr missing = Exprs.or(band.get(0).anyMissing(), band.get(1).anyMissing());
            return new Cell(
                    type,
                    band.stream().map(part -> new Lane(part.value(), missing)).toList(),
                    NullSet.NONE);
        });
    }

    /** Part 0 or part 1 of each complex band. */
    public static Cell part(Cell cell, int part) {
        return cell.mapBands(band -> {
            if (!(band.type() instanceof ComplexType)) {
                throw ErrorCode.UNSUPPORTED_TYPES.error(".re and .im need a complex number, not %s", band.type());
            }
            return Cell.of(band.lanes().get(part), band.nulls());
        });
    }

    /** The band's type, if it is a real number's. */
    public static Atom atom(String operation, Cell band) {
        if (band.type() instanceof Atom atom) {
            return atom;
        }
        throw ErrorCode.UNSUPPORTED_TYPES
                .error("%s does not take %s", operation, band.type())
                .advise(
                        band.isStruct()
                                ? "Apply it to one band, as in a.0."
                                : "Apply it to a part, as in a.re or a.im.");
    }

    /** One band of several cells, in the narrowest type that holds them all. */
    public static List<Cell> widened(String operation, List<Cell> bands) {
        List<Cell> typed = bands.stream()
                .filter(band -> !band.lane().equals(Cell.MISSING.lane()))
                .toList();
        if (typed.isEmpty()) {
            return bands;
        }
        Atom part =
                Typing.common(typed.stream().map(band -> band.value().type()).toList());
        long complex = typed.stream()
                .filter(band -> band.type() instanceof ComplexType)
                .count();
        if (complex != 0 && complex != typed.size()) {
            throw ErrorCode.CASE_RESULTS
                    .error("%s cannot mix complex and real numbers", operation)
                    .advise("Write the real ones as complex(a, 0.0).");
        }
        CellType type = complex == 0 ? part : ComplexType.withParts(part).orElseThrow();
        Lane absent = new Lane(Constant.zero(part), Constant.TRUE);
        return bands.stream()
                .map(band -> new Cell(
                        type,
                        typed.contains(band)
                                ? band.lanes().stream()
                                        .map(lane -> lane.like(Exprs.convert(lane.value(), part)))
                                        .toList()
                                : Collections.nCopies(type.channels().size(), absent),
                        band.nulls(),
                        band.nullFill()))
                .toList();
    }
}
