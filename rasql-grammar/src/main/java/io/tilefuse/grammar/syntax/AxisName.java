package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;

/** What follows {@code along}: an axis's name, or its number as digits. */
public record AxisName(Position position, String text) {}
