package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;

/** A name that a statement declares or refers to, and where it stands. */
public record Identifier(Position position, String name) {}
