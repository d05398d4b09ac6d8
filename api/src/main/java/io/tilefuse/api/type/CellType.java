package io.tilefuse.api.type;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The type of one cell. A cell is held as <em>channels</em>, each one number: an atom has one, a complex number two,
 * and a struct those of its fields in order. {@code toString} gives the type as rasql spells it.
 */
public sealed interface CellType permits Atom, ComplexType, StructType {
    /** The type whose {@code toString} this is. */
    static Optional<CellType> parse(String text) {
        return CellTypeText.parse(text);
    }

    /** The same for a program's argument, which must be a type. */
    static CellType of(String text) {
        return parse(text)
                .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is no cell type. Write one of "
                        + Arrays.toString(Atom.values()) + ", or bands such as (red char, green char, blue char)."));
    }

    List<Atom> channels();

    /** The types of a struct's fields; any other type is its own only band. */
    default List<CellType> bands() {
        return List.of(this);
    }

    default int bytes() {
        return Atom.bytesOf(channels());
    }

    /** Whether the two types differ at most in the names of their fields. */
    default boolean matches(CellType other) {
        return equals(other);
    }
}
