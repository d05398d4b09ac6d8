package io.tilefuse.storage.catalog;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.CellType;
import io.tilefuse.api.type.StructType;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.type.ArrayType;
import io.tilefuse.model.type.SetType;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The named types of one version. Struct, array and set types share one space of names. */
public record NamedTypes(SortedMap<String, TypeEntry> byName) {
    public <T extends TypeEntry> Optional<T> find(String name, Class<T> kind) {
        return Optional.ofNullable(byName.get(name)).filter(kind::isInstance).map(kind::cast);
    }

    public <T extends TypeEntry> Stream<T> all(Class<T> kind) {
        return byName.values().stream().filter(kind::isInstance).map(kind::cast);
    }

    public SetType setType(String name) {
        return find(name, TypeEntry.OfSet.class)
                .orElseThrow(() -> ErrorCode.UNKNOWN_SET_TYPE
                        .error("there is no set type %s", name)
                        .advise(
                                find(name, TypeEntry.OfArray.class).isPresent()
                                        ? setOf(name)
                                        : suggestion(name, TypeEntry.OfSet.class)))
                .type();
    }

    public NamedTypes withStruct(String name, StructType type) {
        checkFields(type);
        return with(new TypeEntry.OfStruct(name, type));
    }

    public NamedTypes withArray(ArrayType type) {
        if (type.axes().size() > Domain.MOST_AXES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("an array may have at most %d axes", Domain.MOST_AXES);
        }
        requireDistinct("axis", type.axisNames());
        if (type.cellType() instanceof StructType struct) {
            checkFields(struct);
        }
        return with(new TypeEntry.OfArray(type, nameOf(type.cellType())));
    }

    /** Struct types with equal fields are equal, so the one that was looked up by name is known by its identity. */
    @SuppressWarnings("ReferenceEquality")
    private Optional<String> nameOf(CellType cellType) {
        return all(TypeEntry.OfStruct.class)
                .filter(struct -> struct.type() == cellType)
                .map(TypeEntry::name)
                .findFirst();
    }

    public NamedTypes withSet(SetType type) {
        String element = type.arrayType().name();
        if (find(element, TypeEntry.OfArray.class)
                .filter(array -> array.type().equals(type.arrayType()))
                .isEmpty()) {
            throw ErrorCode.UNKNOWN_TYPE
                    .error("there is no array type %s", element)
                    .advise(suggestion(element, TypeEntry.OfArray.class));
        }
        return with(new TypeEntry.OfSet(type));
    }

    NamedTypes without(String name) {
        if (!byName.containsKey(name)) {
            throw ErrorCode.UNKNOWN_TYPE.error("there is no type %s", name).advise(suggestion(name, TypeEntry.class));
        }
        for (TypeEntry user : byName.values()) {
            if (user.builtOn().equals(Optional.of(name))) {
                throw ErrorCode.TYPE_IN_USE
                        .error("the type %s is in use by the type %s", name, user.name())
                        .advise("Drop " + user.name() + " first.");
            }
        }
        SortedMap<String, TypeEntry> rest = new TreeMap<>(byName);
        rest.remove(name);
        return new NamedTypes(rest);
    }

    private NamedTypes with(TypeEntry entry) {
        if (byName.containsKey(entry.name())) {
            throw ErrorCode.TYPE_EXISTS
                    .error("the type %s exists already", entry.name())
                    .advise("Choose another name, or drop that type first.");
        }
        SortedMap<String, TypeEntry> all = new TreeMap<>(byName);
        all.put(entry.name(), entry);
        return new NamedTypes(all);
    }

    private String setOf(String arrayType) {
        return "That is an array type. "
                + all(TypeEntry.OfSet.class)
                        .filter(set -> set.builtOn().equals(Optional.of(arrayType)))
                        .findFirst()
                        .map(set -> "Did you mean its set type " + set.name() + "?")
                        .orElse("Make a set type of it: create type S as set (" + arrayType + ").");
    }

    private String suggestion(String wrong, Class<? extends TypeEntry> kind) {
        return Suggestions.forName(wrong, all(kind).map(TypeEntry::name).toList());
    }

    private static void checkFields(StructType type) {
        requireDistinct("field", type.names());
        for (StructType.Field field : type.fields()) {
            if (field.type() instanceof StructType) {
                throw ErrorCode.NESTED_STRUCT_TYPE
                        .error("the field %s is itself a struct", field.name())
                        .advise("List its fields in its place.");
            }
        }
    }

    private static void requireDistinct(String kind, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (String name : names) {
            if (!seen.add(name)) {
                throw ErrorCode.REPEATED_NAME
                        .error("the %s name %s is used twice", kind, name)
                        .advise("Give each " + kind + " a name of its own.");
            }
        }
    }
}
