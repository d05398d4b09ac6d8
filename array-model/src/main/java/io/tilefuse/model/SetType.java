package io.tilefuse.model;

/** The declared type of a collection. */
public record SetType(String name, ArrayType arrayType, NullSet nulls) {}
