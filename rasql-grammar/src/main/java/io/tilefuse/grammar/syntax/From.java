package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;

/** An item of a {@code from} clause: some arrays, and the variable that ranges over them. */
public sealed interface From permits FromCollection, FromFiles {
    Position position();

    Identifier variable();
}
