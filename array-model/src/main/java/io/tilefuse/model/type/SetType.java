package io.tilefuse.model.type;

/** The declared type of a collection. */
public record SetType(String name, ArrayType arrayType, NullSet nulls) {}
