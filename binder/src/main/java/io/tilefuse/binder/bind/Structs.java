package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.cell.CellFunctions;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.binder.value.Cell;
import io.tilefuse.binder.value.Span;
import io.tilefuse.binder.value.Value;
import io.tilefuse.grammar.ForeignNames;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.ops.ArithmeticFormulas;
import io.tilefuse.model.type.NullSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Building a struct, taking a field, and casting. */
record Structs(Binder binder) {
    /** With {@code let}, a short text can nest structs so that their size doubles at each step. */
    private static final int MOST_CHANNELS = 1 << 17;

    BoundCells build(Expression.Struct struct) {
        AxisPairing pairing = new AxisPairing(binder, "a struct");
        List<BoundCells> fields =
                pairing.aligned(struct.fields().stream().map(this::member).toList());
        if (fields.stream().mapToLong(field -> field.cell().lanes().size()).sum() > MOST_CHANNELS) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a struct may hold at most %,d numbers", MOST_CHANNELS)
                    .advise("Make them an array.");
        }
        List<BoundCells> arrays =
                fields.stream().filter(field -> !field.isScalar()).toList();
        for (BoundCells array : arrays) {
            requireSameDomain(arrays.get(0), array);
        }
        boolean staysNarrow = !arrays.isEmpty()
                && arrays.stream()
                        .flatMap(array -> array.type().channels().stream())
                        .noneMatch(ArithmeticFormulas::is64Bits);
        List<BoundCells> bands = staysNarrow ? new Induction(binder, struct.position()).narrowScalars(fields) : fields;
        List<String> names = names(struct.fields());
        StructType type = new StructType(IntStream.range(0, names.size())
                .mapToObj(n -> new StructType.Field(names.get(n), bands.get(n).type()))
                .toList());
        return BoundCells.tabulate(
                        pairing.axes(fields),
                        offsets -> Cell.struct(
                                type,
                                bands.stream().map(band -> band.at(offsets)).toList(),
                                NullSet.NONE))
                .withinLengths();
    }

    private BoundCells member(Expression field) {
        return field instanceof Expression.Labelled label
                ? new Labelling(label).of(binder.cells(label.source()))
                : binder.cells(field);
    }

    /** A field that is given no name has its number. */
    private static List<String> names(List<Expression> fields) {
        Set<String> names = new LinkedHashSet<>();
        for (Expression field : fields) {
            Optional<String> given = field instanceof Expression.Labelled label ? label.name() : Optional.empty();
            if (given.filter(name -> name.matches("\\d+")).isPresent()) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("a field cannot be named %s, since a number means the field in that place", given.get())
                        .advise("Put a letter before it.")
                        .at(field.position());
            }
            if (!names.add(given.orElse(Integer.toString(names.size())))) {
                throw ErrorCode.REPEATED_NAME
                        .error("the field name %s is used twice", given.orElseThrow())
                        .advise("Give each field a name of its own.")
                        .at(field.position());
            }
        }
        return List.copyOf(names);
    }

    private void requireSameDomain(BoundCells first, BoundCells other) {
        boolean same = first.dimension() == other.dimension();
        for (int axis = 0; same && axis < first.dimension(); axis++) {
            Span a = first.axes().get(axis);
            Span b = other.axes().get(axis);
            same = binder.indexing().areEqual(a.lo(), b.lo())
                    && binder.indexing().areEqual(a.count(), b.count());
        }
        if (!same) {
            throw ErrorCode.UNEQUAL_DOMAINS
                    .error("the bands of a struct must have the same domain")
                    .advise("One is " + first.shape() + " and another " + other.shape() + ". Trim or shift one.");
        }
    }

    Value field(Value source, String name) {
        if (source instanceof Value.Bounds bounds && (name.equalsIgnoreCase("lo") || name.equalsIgnoreCase("hi"))) {
            return binder.indexing()
                    .scalar((name.equalsIgnoreCase("lo") ? bounds.lo() : bounds.hi())
                            .orElseThrow(() -> ErrorCode.OPEN_BOUND.error("this bound is * and has no value")));
        }
        BoundCells cells = binder.cells(source);
        List<String> names = cells.type() instanceof StructType struct ? struct.names() : List.of();
        if (name.matches("\\d{1,9}") && Integer.parseInt(name) < names.size()) {
            return cells.with(cells.cell().bands().get(Integer.parseInt(name)));
        }
        if (names.contains(name)) {
            return cells.with(cells.cell().bands().get(names.indexOf(name)));
        }
        if (name.equalsIgnoreCase("re") || name.equalsIgnoreCase("im")) {
            return cells.with(CellFunctions.part(cells.cell(), name.equalsIgnoreCase("re") ? 0 : 1));
        }
        // An array that was imported from one variable answers to that name, as it would among several.
        if (names.isEmpty() && name.equals(cells.cell().lanes().get(0).band().name())) {
            return cells;
        }
        throw (name.matches("\\d+") ? ErrorCode.NO_SUCH_FIELD_NUMBER : ErrorCode.UNKNOWN_FIELD)
                .error("%s has no field %s", cells.describe(), name)
                .advise(SelAdvice.forWord(cells, "a", name, Optional.empty())
                        .orElseGet(() -> names.isEmpty()
                                ? ForeignNames.advice(name).orElse("Only structs have fields.")
                                : Suggestions.forName(name, names)));
    }

    BoundCells cast(Expression.Cast cast) {
        CellType type = TypeNames.resolve(cast.type(), binder.environment().structTypes());
        BoundCells operand = binder.cells(cast.operand());
        return BoundCells.tabulate(operand.axes(), offsets -> CellFunctions.cast(operand.at(offsets), type));
    }
}
