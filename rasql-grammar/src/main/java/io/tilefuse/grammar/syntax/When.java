package io.tilefuse.grammar.syntax;

/** One branch of a {@code case}. */
public record When(Expression condition, Expression result) {}
