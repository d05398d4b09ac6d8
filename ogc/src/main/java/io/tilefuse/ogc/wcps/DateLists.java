package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.ogc.algebra.DomainTerm;
import io.tilefuse.ogc.algebra.IteratorRows;
import io.tilefuse.ogc.algebra.TextTerm;
import io.tilefuse.ogc.algebra.WcpsTerm;
import io.tilefuse.ogc.coverage.DatePeriod;
import io.tilefuse.ogc.coverage.DateShift;
import io.tilefuse.ogc.coverage.DateUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The strings that an iterator runs through, for each row of the iterators around it. */
record DateLists(IteratorRows rows, List<List<String>> lists) implements WcpsTerm {
    /** Those that have functions such as {@code allmonths}. */
    static final List<DateUnit> UNITS =
            List.of(DateUnit.YEAR, DateUnit.MONTH, DateUnit.DAY, DateUnit.HOUR, DateUnit.MINUTE, DateUnit.SECOND);

    /** These very strings. */
    static DateLists of(List<TextTerm> items) {
        return byRow(items, texts -> texts);
    }

    /** From a first date to a last, by a step or else by the first one's last part. */
    static DateLists steps(List<TextTerm> bounds, Calendar calendar) {
        return byRow(bounds, texts -> {
            DatePeriod first = DatePeriod.parse(texts.get(0), calendar);
            DateShift step = texts.size() > 2
                    ? DateShift.parse(texts.get(2))
                    : first.unit().times(1);
            return between(
                    first.first(),
                    DatePeriod.parse(texts.get(1), calendar).last(),
                    step,
                    first.unit().finer(step.unit()),
                    calendar);
        });
    }

    /** The periods that a date, two dates or the domain of an axis touch. */
    static DateLists periods(WrittenCall call, DateUnit unit) {
        List<WcpsTerm> given = call.arguments().stream()
                .flatMap(argument -> argument.bounds.stream())
                .map(bound -> WrittenIterator.bound(call.scope(), bound))
                .toList();
        if (given.size() > 2) {
            throw ErrorCode.UNEXPECTED_TOKEN.error("%s takes a date, a first and a last, or a domain", call.function());
        }
        Optional<DomainTerm> domain = given.get(0) instanceof DomainTerm axis ? Optional.of(axis) : Optional.empty();
        Calendar calendar = domain.flatMap(axis -> axis.axis().calendar())
                .orElse(call.scope().calendar(""));
        List<TextTerm> ends = domain.map(axis -> List.of(axis.lo(), axis.hi())).orElse(given).stream()
                .map(end -> end.as(TextTerm.class, "a date"))
                .toList();
        return byRow(ends, texts -> {
            long start = DatePeriod.parse(
                            unit.spell(DatePeriod.parse(texts.get(0), calendar).first(), calendar), calendar)
                    .first();
            return between(
                    start,
                    DatePeriod.parse(texts.get(texts.size() - 1), calendar).last(),
                    unit.times(1),
                    unit,
                    calendar);
        });
    }

    private static DateLists byRow(List<TextTerm> items, UnaryOperator<List<String>> list) {
        IteratorRows rows = items.stream().map(TextTerm::rows).reduce(IteratorRows.NONE, IteratorRows::inner);
        List<List<String>> columns = items.stream().map(item -> item.in(rows)).toList();
        List<List<String>> lists = new ArrayList<>();
        long total = 0;
        while (lists.size() < rows.size()) {
            List<String> dates = list.apply(
                    columns.stream().map(column -> column.get(lists.size())).toList());
            total += dates.size();
            IteratorRows.requireFew(total);
            lists.add(dates);
        }
        return new DateLists(rows, lists);
    }

    private static List<String> between(long first, long last, DateShift step, DateUnit unit, Calendar calendar) {
        if (first > last || step.move(first, 1, calendar) <= first) {
            throw ErrorCode.BAD_INTERVAL.error("an iterator must run forwards, from the earlier date to the later");
        }
        List<Long> instants = new ArrayList<>();
        for (long instant = first; instant <= last; instant = step.move(first, instants.size(), calendar)) {
            instants.add(instant);
            IteratorRows.requireFew(instants.size());
        }
        StopSignal.check();
        return instants.stream().map(instant -> unit.spell(instant, calendar)).toList();
    }

    /** Only the last part of each date, and each value once. */
    DateLists lastParts() {
        return new DateLists(
                rows,
                lists.stream()
                        .map(dates -> dates.stream()
                                .map(date -> date.replaceFirst("^.+[-T:]", ""))
                                .distinct()
                                .toList())
                        .toList());
    }

    @Override
    public String describe() {
        return "a list of dates";
    }
}
