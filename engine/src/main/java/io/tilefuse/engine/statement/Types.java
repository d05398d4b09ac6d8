package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.binder.bind.TypeNames;
import io.tilefuse.grammar.syntax.FieldDefinition;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.plan.Plan;
import io.tilefuse.model.space.Interval;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.NullSet;
import io.tilefuse.model.type.SetType;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.Snapshot;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes the types that {@code create type} statements describe. */
final class Types {
    private static final String INFERRED_SET = "autoSet-";
    private static final String INFERRED_ARRAY = "autoMdd-";

    private Types() {}

    static StructType struct(List<FieldDefinition> fields, Snapshot catalog) {
        return new StructType(fields.stream()
                .map(field -> {
                    CellType type = TypeNames.resolve(field.type(), catalog.structTypes());
                    if (type instanceof StructType) {
                        throw ErrorCode.NESTED_STRUCT_TYPE
                                .error(
                                        "the field %s cannot itself be a struct",
                                        field.name().name())
                                .advise("List its bands as fields of their own.")
                                .at(field.name().position());
                    }
                    return new StructType.Field(field.name().name(), type);
                })
                .toList());
    }

    static ArrayType array(Statement.CreateArrayType create, Snapshot catalog) {
        CellType cellType = create.cellType()
                .map(name -> TypeNames.resolve(name, catalog.structTypes()))
                .orElseGet(() -> struct(create.inlineFields(), catalog));
        return new ArrayType(create.name().name(), cellType, create.axes());
    }

    static SetType set(Statement.CreateSetType create, Snapshot catalog) {
        String name = create.arrayType().name();
        ArrayType arrayType = catalog.arrayType(name)
                .orElseThrow(() -> ErrorCode.UNKNOWN_TYPE
                        .error("there is no array type %s", name)
                        .advise(Suggestions.forName(
                                name,
                                catalog.arrayTypes().stream()
                                        .map(ArrayType::name)
                                        .toList()))
                        .at(create.arrayType().position()));
        return new SetType(create.name().name(), arrayType, create.nulls());
    }

    /** The type that {@code select into} gives a new collection: unbounded axes D0, D1 and so on. */
    static SetType inferred(String collection, Plan array, Snapshot catalog) {
        return inferred(
                collection, array.cellType(), Collections.nCopies(array.domain().dimension(), ""), catalog);
    }

    static boolean isInferred(SetType type) {
        return type.name().startsWith(INFERRED_SET);
    }

    /** Drops a collection and the types that were inferred for it, which no statement can name. */
    static void dropCollection(String name, Change change) {
        Snapshot catalog = change.base();
        change.dropCollection(name);
        SetType type = catalog.collection(name).type();
        if (isInferred(type)) {
            change.dropType(type.name());
            change.dropType(type.arrayType().name());
        }
    }

    /** A type with unbounded axes. They have these names if those tell them apart. */
    static SetType inferred(String collection, CellType cells, List<String> names, Snapshot catalog) {
        boolean named = !names.contains("") && Set.copyOf(names).size() == names.size();
        // A collection that was renamed keeps its types.
        String suffix = Stream.concat(
                        Stream.of(collection), IntStream.iterate(2, n -> n + 1).mapToObj(n -> collection + "-" + n))
                .filter(name -> catalog.setType(INFERRED_SET + name).isEmpty()
                        && catalog.arrayType(INFERRED_ARRAY + name).isEmpty())
                .findFirst()
                .orElseThrow();
        List<ArrayType.Axis> axes = IntStream.range(0, names.size())
                .mapToObj(n -> new ArrayType.Axis(named ? names.get(n) : "D" + n, Interval.ALL))
                .toList();
        return new SetType(INFERRED_SET + suffix, new ArrayType(INFERRED_ARRAY + suffix, cells, axes), NullSet.NONE);
    }
}
