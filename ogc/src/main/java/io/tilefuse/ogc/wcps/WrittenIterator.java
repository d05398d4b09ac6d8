package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.IteratorDeclaration;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Interval;
import io.tilefuse.ogc.algebra.CoverageTerm;
import io.tilefuse.ogc.algebra.DomainTerm;
import io.tilefuse.ogc.algebra.IteratorRows;
import io.tilefuse.ogc.algebra.TextTerm;
import io.tilefuse.ogc.algebra.Trees;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.CoverageAxis;
import io.tilefuse.ogc.coverage.DatePeriod;
import io.tilefuse.ogc.wcps.generated.WcpsParser.ArgumentContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.BoundContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.IteratorContext;
import io.tilefuse.ogc.wcps.generated.WcpsParser.IteratorsContext;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * One iterator of a constructor or a condenser.
 *
 * @param axis what a constructor gets for it. If the bounds depend on outer iterators, it has room for any
 * @param outer the iterators that its bounds use
 * @param crs that of the coverage whose domain it runs over
 * @param inside the scope in which it is known
 */
record WrittenIterator(
        IteratorDeclaration declaration, CoverageAxis axis, Set<String> outer, Optional<Crs> crs, WcpsScope inside) {
    private static final Interval ANYWHERE = new Interval(Integer.MIN_VALUE, Integer.MAX_VALUE);

    /** The iterators of one {@code over}. Their bounds see only those further out, and the last one's scope has them all. */
    static List<WrittenIterator> of(IteratorsContext all, WcpsScope outside) {
        GuardedWcpsParser.requireAtMost(
                Domain.MOST_AXES, all.items.size(), "iterators after one over", GuardedWcpsParser.place(all.start));
        List<WrittenIterator> iterators = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (IteratorContext written : all.items) {
            WcpsScope before = iterators.isEmpty() ? outside : iterators.get(iterators.size() - 1).inside;
            if (!names.add(WcpsScope.name(written.name()))) {
                throw ErrorCode.REPEATED_NAME
                        .error(
                                "the variable %s is declared twice",
                                written.name().getText())
                        .at(GuardedWcpsParser.place(written.start));
            }
            iterators.add(WcpsScope.at(written.word().start, () -> of(written, outside, before)));
        }
        return iterators;
    }

    static WcpsTerm bound(WcpsScope scope, BoundContext bound) {
        if (bound.expression() == null) {
            throw ErrorCode.UNBOUNDED_DOMAIN
                    .error("an iterator needs both its bounds")
                    .advise("Write a value, or imageCrsDomain(c, axis).")
                    .at(GuardedWcpsParser.place(bound.start));
        }
        return scope.term(bound.expression());
    }

    private static WrittenIterator of(IteratorContext written, WcpsScope outside, WcpsScope before) {
        List<ArgumentContext> items = written.arguments().items;
        List<WcpsTerm> bounds = items.stream()
                .flatMap(item -> item.bounds.stream())
                .map(bound -> bound(outside, bound))
                .toList();
        String label = written.word().getText();
        if (bounds.size() == 1 && bounds.get(0) instanceof DateLists dates) {
            return overDates(written, dates, before);
        }
        if (bounds.size() == 1 && bounds.get(0) instanceof DomainTerm domain) {
            CoverageAxis model = domain.axis();
            CoverageAxis axis = domain.isGrid()
                    ? CoverageAxis.ofIndices(label, model.indices())
                    : model.meaning(model.meaning().renamed(label));
            return overIndices(
                    written,
                    Trees.range(model.indices()),
                    axis,
                    Set.of(),
                    domain.crs().filter(crs -> !domain.isGrid()),
                    before);
        }
        if (bounds.get(0) instanceof TextTerm
                && (bounds.size() == items.size() || (items.size() == 1 && bounds.size() <= 3))) {
            List<TextTerm> texts = bounds.stream()
                    .map(bound -> bound.as(TextTerm.class, "a date"))
                    .toList();
            return overDates(
                    written,
                    bounds.size() == items.size()
                            ? DateLists.of(texts)
                            : DateLists.steps(texts, outside.calendar(label)),
                    before);
        }
        if (items.size() != 1 || bounds.size() != 2) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("an iterator runs over lo:hi, a domain or dates")
                    .advise("Write x(0:9), x(imageCrsDomain(c, Lat)) or t(\"2023-01\":\"2023-12\").");
        }
        CoverageTerm lo = bounds.get(0).cells();
        CoverageTerm hi = bounds.get(1).cells();
        Set<String> outer = lo.using(hi.iterators()).iterators();
        Interval indices = outer.isEmpty()
                ? new Interval(outside.trees().index(lo), outside.trees().index(hi))
                : ANYWHERE;
        Expression range = outer.isEmpty() ? Trees.range(indices) : Trees.range(lo.tree(), hi.tree());
        return overIndices(written, range, CoverageAxis.ofIndices(label, indices), outer, Optional.empty(), before);
    }

    private static WrittenIterator overIndices(
            IteratorContext written,
            Expression range,
            CoverageAxis axis,
            Set<String> outer,
            Optional<Crs> crs,
            WcpsScope before) {
        String variable = before.trees().newVariable();
        return new WrittenIterator(
                new IteratorDeclaration(
                        GuardedWcpsParser.place(written.start), variable, Trees.brackets(List.of(range))),
                axis,
                outer,
                crs,
                before.with(WcpsScope.name(written.name()), () -> CoverageTerm.iterator(variable)));
    }

    private static WrittenIterator overDates(IteratorContext written, DateLists dates, WcpsScope before) {
        String label = written.word().getText();
        CoverageTerm last = dates.rows()
                .integers(
                        dates.lists().stream()
                                .mapToLong(list -> list.size() - 1)
                                .toArray(),
                        true);
        List<String> first = dates.lists().get(0);
        CoverageAxis counted = CoverageAxis.ofIndices(
                label, last.iterators().isEmpty() ? new Interval(0, first.size() - 1) : ANYWHERE);
        WrittenIterator plain = overIndices(
                written,
                Trees.range(Trees.integer(0), last.tree()),
                dates.lists().size() == 1 ? dated(counted, first, before.calendar(label)) : counted,
                last.iterators(),
                Optional.empty(),
                before);
        List<List<String>> lists = before.rows().spread(dates.rows(), dates.lists());
        IteratorRows rows = before.rows()
                .within(plain.declaration.name(), lists.stream().map(List::size).toList());
        TextTerm value = new TextTerm(rows, lists.stream().flatMap(List::stream).toList());
        return new WrittenIterator(
                plain.declaration,
                plain.axis,
                plain.outer,
                plain.crs,
                before.within(rows).with(WcpsScope.name(written.name()), () -> value));
    }

    /** The axis with the starts of the periods for its points. Strings that are no dates, such as "01", are its labels. */
    private static CoverageAxis dated(CoverageAxis axis, List<String> texts, Calendar calendar) {
        Coordinates points = texts.stream().allMatch(DatePeriod::startsWithYear)
                ? new Times(
                        calendar,
                        texts.stream()
                                .mapToLong(
                                        text -> DatePeriod.parse(text, calendar).first() * DatePeriod.MICROS)
                                .toArray())
                : new Labels(texts);
        return CoverageAxis.of(Axis.of(axis.label(), points), axis.indices());
    }
}
