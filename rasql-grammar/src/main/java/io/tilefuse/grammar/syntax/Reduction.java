package io.tilefuse.grammar.syntax;

import java.util.List;
import java.util.Optional;

/**
 * The clauses after a condenser's arguments.
 *
 * @param along empty if there is no such clause
 * @param every a period
 * @param by a part of a date
 * @param zones the arguments of {@code by zones(...)}, or none
 */
public record Reduction(
        List<AxisName> along,
        Optional<Identifier> every,
        Optional<Identifier> by,
        List<Expression> zones,
        Optional<Expression> weights) {
    public static final Reduction NONE =
            new Reduction(List.of(), Optional.empty(), Optional.empty(), List.of(), Optional.empty());
}
