package io.tilefuse.grammar.syntax;

/** A collection and the variable that ranges over it, which is its own name if it has no alias. */
public record From(Identifier collection, Identifier variable) {}
