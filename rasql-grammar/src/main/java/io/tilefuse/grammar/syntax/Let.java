package io.tilefuse.grammar.syntax;

/** {@code let name = value}. The value may use the variables of the {@code from} clause, and the names before it. */
public record Let(Identifier name, Expression value) {}
