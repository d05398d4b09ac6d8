package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;

/** A collection and the variable that ranges over it, which is its own name if it has no alias. */
public record FromCollection(Identifier collection, Identifier variable) implements From {
    @Override
    public Position position() {
        return collection.position();
    }
}
