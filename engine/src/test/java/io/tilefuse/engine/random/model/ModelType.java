package io.tilefuse.engine.random.model;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A cell type: a struct, or one number with no name. */
public record ModelType(List<Kind> kinds, List<String> names) {
    public static ModelType of(Kind kind) {
        return new ModelType(List.of(kind), List.of());
    }

    public boolean isStruct() {
        return !names.isEmpty();
    }

    public int bands() {
        return kinds.size();
    }

    /** A plain number meets every band of a struct, so it answers for any band. */
    public Kind kind(int band) {
        return kinds.get(isStruct() ? band : 0);
    }

    public boolean is(Kind kind) {
        return !isStruct() && kind(0) == kind;
    }

    public int bytes() {
        return kinds.stream().mapToInt(kind -> kind.bits / Byte.SIZE).sum();
    }

    ModelType with(IntFunction<Kind> kindOfBand) {
        return isStruct()
                ? new ModelType(IntStream.range(0, bands()).mapToObj(kindOfBand).toList(), names)
                : of(kindOfBand.apply(0));
    }

    @Override
    public String toString() {
        return isStruct()
                ? IntStream.range(0, bands())
                        .mapToObj(band -> names.get(band) + " " + kind(band))
                        .collect(Collectors.joining(", ", "(", ")"))
                : kind(0).toString();
    }
}
