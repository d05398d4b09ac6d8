package io.tilefuse.grammar.syntax;

import io.tilefuse.model.Position;

/** {@code axis(selection)} in a named subset. */
public record AxisSelection(Position position, String axis, Expression selection) {}
