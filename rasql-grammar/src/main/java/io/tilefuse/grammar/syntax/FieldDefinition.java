package io.tilefuse.grammar.syntax;

/** One field of a declared struct type. */
public record FieldDefinition(Identifier name, TypeName type) {}
