package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;

/** {@code axis(selection)} in a named subset. */
public record AxisSelection(Position position, String axis, Expression selection) {}
