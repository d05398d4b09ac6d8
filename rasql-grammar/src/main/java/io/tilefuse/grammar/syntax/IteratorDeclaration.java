package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;

/** {@code name in domain}: an iterator of {@code marray} or {@code condense}. */
public record IteratorDeclaration(Position position, String name, Expression domain) {}
