package io.tilefuse.grammar.syntax;

import io.tilefuse.model.Position;

/** {@code name in domain}: an iterator of {@code marray} or {@code condense}. */
public record Variable(Position position, String name, Expression domain) {}
