package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.CellType;

/** A cell type as a cast or a declaration names it. */
public sealed interface TypeName {
    /** A type that the language has a word for. */
    record Known(CellType type) implements TypeName {}

    /** A type to look up in the catalog. */
    record Named(Position position, String name) implements TypeName {}
}
