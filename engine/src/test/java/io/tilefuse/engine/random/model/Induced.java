package io.tilefuse.engine.random.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Operations that go cell by cell: how they pair cells and bands, and what they do with nulls and holes. */
public final class Induced {
    private Induced() {}

    public static ModelValue binary(Binary operation, ModelValue left, ModelValue right) {
        boolean picks = operation == Binary.MIN || operation == Binary.MAX;
        ModelValue a = narrowed(left, right, picks);
        ModelValue b = narrowed(right, left, picks);
        Box box = pair(List.of(a, b));
        ModelType type = bandsOf(a, b)
                .with(band -> operation.resultOf(a.type().kind(band), b.type().kind(band)));
        Nulls nulls = a.nulls().union(b.nulls());
        boolean twoStructs = a.type().isStruct() && b.type().isStruct();
        if (type.isStruct() && operation.isComparison()) {
            ModelRefusal.unless(
                    twoStructs || operation == Binary.EQUAL || operation == Binary.UNEQUAL,
                    "ordering needs two structs");
            return ModelValue.of(
                    ModelType.of(Kind.BOOL), box, Nulls.NONE, (band, cell) -> compareStructs(operation, a, b, cell));
        }
        if (twoStructs && picks) {
            Binary wins = operation == Binary.MIN ? Binary.LESS : Binary.GREATER;
            return ModelValue.of(type, box, nulls, (band, cell) -> {
                Number leftWins = compareStructs(wins, a, b, cell);
                return leftWins == null ? null : (leftWins.longValue() == 1 ? a : b).at(band, cell);
            });
        }
        boolean test = operation.isComparison() || operation == Binary.BIT;
        return ModelValue.of(type, box, test ? Nulls.NONE : nulls, (band, cell) -> {
            Number x = a.at(band, cell);
            Number y = b.at(band, cell);
            if (x == null || y == null) {
                return null;
            }
            Number absent = isNull(a, x, nulls) ? x : isNull(b, y, nulls) ? y : null;
            if (absent == null || (operation == Binary.EQUAL && (x instanceof Double || y instanceof Double))) {
                return operation.apply(type.kind(band), x, y);
            }
            return test ? Kind.truth(false) : type.kind(band).convert(absent);
        });
    }

    private static boolean isNull(ModelValue operand, Number number, Nulls nulls) {
        return !(operand.isScalar() && operand.nulls().isEmpty()) && nulls.has(number);
    }

    /** The first band in which the cells differ decides. */
    private static @Nullable Number compareStructs(Binary comparison, ModelValue a, ModelValue b, int cell) {
        if (a.hasHoleAt(cell) || b.hasHoleAt(cell)) {
            return null;
        }
        Nulls nulls = a.nulls().union(b.nulls());
        int decisive = 0;
        for (int band = bandsOf(a, b).bands() - 1; band >= 0; band--) {
            Number x = a.shown(band, cell);
            Number y = b.shown(band, cell);
            Undecided.when(nulls.has(x) || nulls.has(y), "a whole struct is compared, and a band is null");
            decisive = Binary.EQUAL.holds(x, y) ? decisive : band;
        }
        Number x = a.shown(decisive, cell);
        Number y = b.shown(decisive, cell);
        return Kind.truth(Binary.EQUAL.holds(x, y) ? comparison.holds(0L, 0L) : comparison.holds(x, y));
    }

    /** A 64-bit scalar gives way to a narrower array, and to a 32-bit type that it must equal. */
    private static ModelValue narrowed(ModelValue value, ModelValue other, boolean mustEqual) {
        if (!value.isScalar() || (other.isScalar() && !mustEqual) || !has64BitBand(value)) {
            return value;
        }
        Undecided.when(value.type().isStruct() || other.type().isStruct(), "some bands may narrow and others not");
        Kind met = other.type().kind(0);
        if (met.is64BitInteger() || met.isFloating()) {
            return value;
        }
        Kind narrow = Kind.integer(32, value.type().kind(0).signed);
        return ModelValue.scalar(narrow, narrow.exactly(Kind.whole(value.shown(0, 0))))
                .with(value.nulls());
    }

    private static boolean has64BitBand(ModelValue value) {
        return value.type().kinds().contains(Kind.INT64) || value.type().kinds().contains(Kind.UINT64);
    }

    private static ModelType bandsOf(ModelValue a, ModelValue b) {
        ModelRefusal.unless(
                !a.type().isStruct()
                        || !b.type().isStruct()
                        || a.type().bands() == b.type().bands(),
                "unequal bands");
        return a.type().isStruct() ? a.type() : b.type();
    }

    /** The domain of the first array. Cells pair by position. */
    private static Box pair(List<ModelValue> operands) {
        Box first = Box.SCALAR;
        for (ModelValue operand : operands) {
            first = first.axes() == 0 ? operand.box() : first;
            ModelRefusal.unless(operand.isScalar() || operand.box().hasExtentsOf(first), "unequal extents");
        }
        return first;
    }

    /** A cast to a plain type applies to every band. */
    public static ModelValue cast(ModelType target, ModelValue operand) {
        ModelType type = target.isStruct() ? target : operand.type().with(target::kind);
        return ModelValue.of(type, operand.box(), operand.nulls(), (band, cell) -> {
            Number x = operand.at(band, cell);
            Nulls nulls = operand.nulls();
            return x == null
                    ? null
                    : type.kind(band)
                            .convert(nulls.has(x) ? nulls.fill(operand.type().kind(band)) : x);
        });
    }

    public static ModelValue isNull(ModelValue operand, boolean negated) {
        return ModelValue.of(operand.type().with(band -> Kind.BOOL), operand.box(), Nulls.NONE, (band, cell) -> {
            Number x = operand.at(band, cell);
            return Kind.truth(negated
                    != (x == null
                            || Double.isNaN(x.doubleValue())
                            || operand.nulls().has(x)));
        });
    }

    public static ModelValue overlay(ModelValue under, ModelValue over) {
        ModelValue a = narrowed(under, over, true);
        ModelValue b = narrowed(over, under, true);
        ModelRefusal.unless(a.type().kinds().equals(b.type().kinds()), "overlay needs equal types");
        Nulls nulls = a.nulls().union(b.nulls());
        return ModelValue.of(a.type(), pair(List.of(a, b)), nulls, (band, cell) -> {
            Number top = b.at(band, cell);
            Number bottom = a.at(band, cell);
            if (top == null || bottom == null) {
                return top == null ? bottom : top;
            }
            boolean zero = IntStream.range(0, b.type().bands())
                    .allMatch(each -> b.shown(each, cell).doubleValue() == 0);
            return zero || isNull(b, top, nulls) ? bottom : top;
        });
    }

    public static ModelValue band(ModelValue struct, int chosen) {
        ModelType type = ModelType.of(struct.type().kind(chosen));
        return ModelValue.of(type, struct.box(), struct.nulls(), (band, cell) -> struct.at(chosen, cell));
    }

    public static ModelValue struct(List<ModelValue> fields) {
        Box box = pair(fields);
        for (ModelValue field : fields) {
            ModelRefusal.unless(field.isScalar() || field.box().isSameAs(box), "the bands have unequal domains");
            Undecided.when(field.isScalar() && box.axes() > 0 && has64BitBand(field), "a 64-bit scalar may narrow");
        }
        ModelType type = new ModelType(
                fields.stream().map(field -> field.type().kind(0)).toList(),
                IntStream.range(0, fields.size()).mapToObj(Integer::toString).toList());
        return ModelValue.of(
                type, box, Nulls.NONE, (band, cell) -> fields.get(band).at(0, cell));
    }

    /** {@code case}, with its operands in the order written: condition, result, condition, result, ..., result. */
    public static ModelValue choose(List<ModelValue> operands) {
        int last = operands.size() - 1;
        Box box = pair(operands);
        List<ModelValue> results = new ArrayList<>();
        for (int n = 1; n < last; n += 2) {
            results.add(operands.get(n));
        }
        results.add(operands.get(last));
        ModelValue first = results.get(0);
        for (ModelValue result : results) {
            ModelRefusal.unless(result.type().bands() == first.type().bands(), "the branches have unequal bands");
            Undecided.when(result.isScalar() && box.axes() > 0 && has64BitBand(result), "a 64-bit scalar may narrow");
        }
        ModelType type = first.type().with(band -> narrowestHolding(results, band));
        return ModelValue.of(type, box, first.nulls(), (band, cell) -> {
            int n = 0;
            while (n < last && !operands.get(n).isTrue(cell)) {
                if (operands.get(n).hasHoleAt(cell)) {
                    return null;
                }
                n += 2;
            }
            ModelValue taken = operands.get(Math.min(n + 1, last));
            Number x = taken.at(band, cell);
            return x == null || taken.type().kind(band) == type.kind(band)
                    ? x
                    : type.kind(band).convert(x);
        });
    }

    private static Kind narrowestHolding(List<ModelValue> results, int band) {
        for (Kind kind : Kind.ALL) {
            if (results.stream().allMatch(result -> kind.holds(result.type().kind(band)))) {
                return kind;
            }
        }
        return Kind.DOUBLE;
    }

    /** The operand with holes where the condition is true, so that nothing computed there can fail. */
    public static ModelValue unless(ModelValue condition, ModelValue operand) {
        return ModelValue.of(
                operand.type(),
                operand.box(),
                operand.nulls(),
                (band, cell) -> condition.isTrue(cell) ? null : operand.at(band, cell));
    }
}
