package io.tilefuse.grammar.syntax;

import io.tilefuse.model.Position;

/** {@code axis(selection)} in a named subset: a range trims the axis, and anything else slices it. */
public record AxisSelection(Position position, String axis, Expression selection) {}
