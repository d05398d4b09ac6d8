package io.tilefuse.api.type;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The complex types. Their two channels are the real part and then the imaginary one. */
public enum ComplexType implements CellType {
    CINT16(Atom.SHORT),
    CINT32(Atom.LONG),
    CFLOAT32(Atom.FLOAT),
    CFLOAT64(Atom.DOUBLE);

    private final Atom part;

    ComplexType(Atom part) {
        this.part = part;
    }

    public static Optional<ComplexType> withParts(CellType part) {
        return Stream.of(values()).filter(type -> type.part == part).findFirst();
    }

    public Atom part() {
        return part;
    }

    @Override
    public List<Atom> channels() {
        return List.of(part, part);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
