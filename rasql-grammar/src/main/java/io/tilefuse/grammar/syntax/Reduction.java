package io.tilefuse.grammar.syntax;

import io.tilefuse.api.support.Position;
import java.util.List;
import java.util.Optional;

/**
 * The clauses after a condenser's arguments.
 *
 * @param along empty if there is no such clause
 * @param count the number after {@code every}: of periods if one is named, and else of steps
 * @param every a period
 * @param by a part of a date
 * @param zones the arguments of {@code by zones(...)}, or none
 * @param cover the word after them, which says what cells a zone has
 */
public record Reduction(
        List<AxisName> along,
        Optional<Expression> count,
        Optional<Identifier> every,
        Optional<Identifier> by,
        List<Expression> zones,
        Optional<Identifier> cover,
        Optional<Expression> weights,
        Optional<Window> window,
        Optional<Least> least) {
    public static final Reduction NONE = along(List.of());

    /** {@code rolling}, or {@code running} if it has no length. */
    public record Window(Position position, Optional<Expression> length, boolean centered) {}

    /** {@code at least}, with a count or a percentage. */
    public record Least(Expression amount, boolean isShare) {}

    public static Reduction along(List<AxisName> axes) {
        return new Reduction(
                axes,
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty());
    }

    public boolean isOnlyAlong() {
        return equals(along(along));
    }
}
