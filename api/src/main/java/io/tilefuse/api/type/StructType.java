package io.tilefuse.api.type;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A cell of several named bands. Only a scalar's fields may themselves be structs. */
public record StructType(List<Field> fields) implements CellType {
    /** One band. */
    public record Field(String name, CellType type) {}

    public StructType {
        fields = List.copyOf(fields);
    }

    /** A struct whose fields are named 0, 1 and so on. */
    public static StructType numbered(List<? extends CellType> bands) {
        return new StructType(IntStream.range(0, bands.size())
                .mapToObj(n -> new Field(Integer.toString(n), bands.get(n)))
                .toList());
    }

    /** A struct with this one's names and other types. */
    public StructType withBands(List<? extends CellType> bands) {
        return new StructType(IntStream.range(0, bands.size())
                .mapToObj(n -> new Field(fields.get(n).name(), bands.get(n)))
                .toList());
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    @Override
    public List<CellType> bands() {
        return fields.stream().map(Field::type).toList();
    }

    @Override
    public List<Atom> channels() {
        return fields.stream()
                .flatMap(field -> field.type().channels().stream())
                .toList();
    }

    @Override
    public boolean matches(CellType other) {
        return other instanceof StructType that
                && fields.size() == that.fields.size()
                && IntStream.range(0, fields.size())
                        .allMatch(n ->
                                fields.get(n).type().matches(that.fields.get(n).type()));
    }

    @Override
    public String toString() {
        return fields.stream()
                .map(field -> field.name() + " " + field.type())
                .collect(Collectors.joining(", ", "(", ")"));
    }
}
