package io.tilefuse.views;

import static io.tilefuse.api.support.Position.NOWHERE;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.engine.view.ArrayView;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.space.Domain;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Narrows a view's query to a band and a subset, so that what is looked at can be exported with its coordinates. */
final class ViewParts {
    private ViewParts() {}

    /** The option {@code subset} has an offset for each axis that goes, and two with a colon for each that stays. */
    static Statement.Select of(ArrayView view, ViewOptions options) {
        Statement.Select select = view.select();
        Expression whole = select.result();
        Expression band = options.get("band")
                .<Expression>map(name -> new Expression.Field(NOWHERE, whole, name))
                .orElse(whole);
        List<List<Long>> subset = options.numbers(
                "subset",
                item -> Stream.of(item.split(":", 2)).map(Long::valueOf).toList());
        Expression part = subset.isEmpty()
                ? band
                : new Expression.Subset(
                        NOWHERE, band, brackets(subset, view.outline().domain()));
        return new Statement.Select(part, Optional.empty(), false, select.from(), select.lets(), select.where());
    }

    private static Expression brackets(List<List<Long>> subset, Domain domain) {
        if (subset.size() != domain.dimension()
                || IntStream.range(0, subset.size())
                        .anyMatch(n -> subset.get(n).stream().anyMatch(at -> at < 0 || at >= domain.extent(n)))) {
            throw ErrorCode.BAD_OPERAND.error(
                    "the parameter subset must have an offset, or two with a colon, on each axis of %s",
                    Domain.ofExtents(domain.extents()));
        }
        return new Expression.Brackets(
                NOWHERE,
                IntStream.range(0, subset.size())
                        .mapToObj(n -> selection(subset.get(n), domain.lo(n)))
                        .toList());
    }

    private static Expression selection(List<Long> offsets, long origin) {
        List<Expression> ends = offsets.stream()
                .<Expression>map(offset -> new Expression.Literal(NOWHERE, Atom.INT64, List.of(origin + offset)))
                .toList();
        return ends.size() == 1 ? ends.get(0) : new Expression.Range(NOWHERE, ends.get(0), ends.get(1));
    }
}
