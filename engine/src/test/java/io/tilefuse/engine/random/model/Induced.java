package io.tilefuse.engine.random.model;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Operations that go cell by cell: how they pair cells and bands, and what they do with nulls and holes. */
public final class Induced {
    private Induced() {}

    public static Value binary(Binary operation, Value left, Value right) {
        boolean picks = operation == Binary.MIN || operation == Binary.MAX;
        Value a = narrowed(left, right, picks);
        Value b = narrowed(right, left, picks);
        Box box = pair(List.of(a, b));
        Type type = bandsOf(a, b)
                .with(band -> operation.resultOf(a.type().kind(band), b.type().kind(band)));
        Nulls nulls = a.nulls().union(b.nulls());
        boolean twoStructs = a.type().isStruct() && b.type().isStruct();
        if (type.isStruct() && operation.isComparison()) {
            Refusal.unless(
                    twoStructs || operation == Binary.EQUAL || operation == Binary.UNEQUAL,
                    "ordering needs two structs");
            return Value.of(Type.of(Kind.BOOL), box, Nulls.NONE, (band, cell) -> compareStructs(operation, a, b, cell));
        }
        if (twoStructs && picks) {
            Binary wins = operation == Binary.MIN ? Binary.LESS : Binary.GREATER;
            return Value.of(type, box, nulls, (band, cell) -> {
                Number leftWins = compareStructs(wins, a, b, cell);
                return leftWins == null ? null : (leftWins.longValue() == 1 ? a : b).at(band, cell);
            });
        }
        boolean test = operation.isComparison() || operation == Binary.BIT;
        return Value.of(type, box, test ? Nulls.NONE : nulls, (band, cell) -> {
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

    private static boolean isNull(Value operand, Number number, Nulls nulls) {
        return !(operand.isScalar() && operand.nulls().isEmpty()) && nulls.has(number);
    }

    /** The first band in which the cells differ decides. */
    private static @Nullable Number compareStructs(Binary comparison, Value a, Value b, int cell) {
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
    private static Value narrowed(Value value, Value other, boolean mustEqual) {
        if (!value.isScalar() || (other.isScalar() && !mustEqual) || !has64BitBand(value)) {
            return value;
        }
        Undecided.when(value.type().isStruct() || other.type().isStruct(), "some bands may narrow and others not");
        Kind met = other.type().kind(0);
        if (met.is64BitInteger() || met.isFloating()) {
            return value;
        }
        Kind narrow = Kind.integer(32, value.type().kind(0).signed);
        return Value.scalar(narrow, narrow.exactly(Kind.whole(value.shown(0, 0))))
                .with(value.nulls());
    }

    private static boolean has64BitBand(Value value) {
        return value.type().kinds().contains(Kind.INT64) || value.type().kinds().contains(Kind.UINT64);
    }

    private static Type bandsOf(Value a, Value b) {
        Refusal.unless(
                !a.type().isStruct()
                        || !b.type().isStruct()
                        || a.type().bands() == b.type().bands(),
                "unequal bands");
        return a.type().isStruct() ? a.type() : b.type();
    }

    /** The domain of the first array. Cells pair by position. */
    private static Box pair(List<Value> operands) {
        Box first = Box.SCALAR;
        for (Value operand : operands) {
            first = first.axes() == 0 ? operand.box() : first;
            Refusal.unless(operand.isScalar() || operand.box().hasExtentsOf(first), "unequal extents");
        }
        return first;
    }

    /** A cast to a plain type applies to every band. */
    public static Value cast(Type target, Value operand) {
        Type type = target.isStruct() ? target : operand.type().with(target::kind);
        return Value.of(type, operand.box(), operand.nulls(), (band, cell) -> {
            Number x = operand.at(band, cell);
            Nulls nulls = operand.nulls();
            return x == null
                    ? null
                    : type.kind(band)
                            .convert(nulls.has(x) ? nulls.fill(operand.type().kind(band)) : x);
        });
    }

    public static Value isNull(Value operand, boolean negated) {
        return Value.of(operand.type().with(band -> Kind.BOOL), operand.box(), Nulls.NONE, (band, cell) -> {
            Number x = operand.at(band, cell);
            return Kind.truth(negated
                    != (x == null
                            || Double.isNaN(x.doubleValue())
                            || operand.nulls().has(x)));
        });
    }

    public static Value overlay(Value under, Value over) {
        Value a = narrowed(under, over, true);
        Value b = narrowed(over, under, true);
        Refusal.unless(a.type().kinds().equals(b.type().kinds()), "overlay needs equal types");
        Nulls nulls = a.nulls().union(b.nulls());
        return Value.of(a.type(), pair(List.of(a, b)), nulls, (band, cell) -> {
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

    public static Value band(Value struct, int chosen) {
        Type type = Type.of(struct.type().kind(chosen));
        return Value.of(type, struct.box(), struct.nulls(), (band, cell) -> struct.at(chosen, cell));
    }

    public static Value struct(List<Value> fields) {
        Box box = pair(fields);
        for (Value field : fields) {
            Refusal.unless(field.isScalar() || field.box().isSameAs(box), "the bands have unequal domains");
            Undecided.when(field.isScalar() && box.axes() > 0 && has64BitBand(field), "a 64-bit scalar may narrow");
        }
        Type type = new Type(
                fields.stream().map(field -> field.type().kind(0)).toList(),
                IntStream.range(0, fields.size()).mapToObj(Integer::toString).toList());
        return Value.of(type, box, Nulls.NONE, (band, cell) -> fields.get(band).at(0, cell));
    }

    /** {@code case}, with its operands in the order written: condition, result, condition, result, ..., result. */
    public static Value choose(List<Value> operands) {
        int last = operands.size() - 1;
        Box box = pair(operands);
        List<Value> results = new ArrayList<>();
        for (int n = 1; n < last; n += 2) {
            results.add(operands.get(n));
        }
        results.add(operands.get(last));
        Value first = results.get(0);
        for (Value result : results) {
            Refusal.unless(result.type().bands() == first.type().bands(), "the branches have unequal bands");
            Undecided.when(result.isScalar() && box.axes() > 0 && has64BitBand(result), "a 64-bit scalar may narrow");
        }
        Type type = first.type().with(band -> narrowestHolding(results, band));
        return Value.of(type, box, first.nulls(), (band, cell) -> {
            int n = 0;
            while (n < last && !operands.get(n).isTrue(cell)) {
                if (operands.get(n).hasHoleAt(cell)) {
                    return null;
                }
                n += 2;
            }
            Value taken = operands.get(Math.min(n + 1, last));
            Number x = taken.at(band, cell);
            return x == null || taken.type().kind(band) == type.kind(band)
                    ? x
                    : type.kind(band).convert(x);
        });
    }

    private static Kind narrowestHolding(List<Value> results, int band) {
        for (Kind kind : Kind.ALL) {
            if (results.stream().allMatch(result -> kind.holds(result.type().kind(band)))) {
                return kind;
            }
        }
        return Kind.DOUBLE;
    }

    /** The operand with holes where the condition is true, so that nothing computed there can fail. */
    public static Value unless(Value condition, Value operand) {
        return Value.of(
                operand.type(),
                operand.box(),
                operand.nulls(),
                (band, cell) -> condition.isTrue(cell) ? null : operand.at(band, cell));
    }
}
