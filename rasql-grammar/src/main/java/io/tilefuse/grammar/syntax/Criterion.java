package io.tilefuse.grammar.syntax;

import java.util.List;
import java.util.Optional;

/**
 * One selection of a {@code sel}, such as {@code time.month(6:8)} or {@code level(840 nearest)}.
 *
 * @param subject an axis, or {@code point}, {@code geometry} or {@code crs}
 * @param part of a date
 * @param manner the word after the values
 */
public record Criterion(
        AxisName subject, Optional<Identifier> part, List<Expression> values, Optional<Identifier> manner) {
    public Criterion {
        values = List.copyOf(values);
    }
}
