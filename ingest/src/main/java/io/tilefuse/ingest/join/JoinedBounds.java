package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.axes.Calendar;
import io.tilefuse.model.axes.CellBounds;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.Times;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the bounds of each step of a joined time axis, in whichever file or stored array has them. */
final class JoinedBounds {
    private record Step(String owner, Times list, long offset) {
        long start() {
            return list.start(offset);
        }

        long end() {
            return list.end(offset);
        }
    }

    private final String name;
    private final Map<Long, Step> known = new HashMap<>();

    /** @param lists by their owners' names */
    JoinedBounds(String name, Map<String, Coordinates> lists) {
        this.name = name;
        lists.forEach((owner, list) -> {
            if (list instanceof Times times) {
                LongStream.range(0, times.size())
                        .filter(times::lasts)
                        .forEach(n -> known.merge(times.get(n), new Step(owner, times, n), this::agreed));
            }
        });
    }

    private Step agreed(Step first, Step next) {
        if (!first.list.isSamePeriod(first.offset, next.list, next.offset)) {
            throw ErrorCode.BAD_IMPORT
                    .error(
                            "the step at %s %s stands for %s in %s, but for %s in %s",
                            name,
                            first.list.spell(first.offset),
                            first.list.spellBounds(first.offset),
                            first.owner,
                            next.list.spellBounds(next.offset),
                            next.owner)
                    .advise("Import them into different collections.");
        }
        return first;
    }

    /**
     * The stamps with their bounds. If all steps that have any are of one length and stamped at their end, the others are
     * taken to be so too. They would otherwise count for the period after theirs, together with its own step.
     */
    Times around(Times stamps) {
        if (known.isEmpty()) {
            return stamps;
        }
        LongUnaryOperator inferred = startsFromEnds(stamps.calendar()).orElse(stamp -> stamp);
        long[] lower = new long[(int) stamps.size()];
        long[] upper = new long[lower.length];
        for (int n = 0; n < lower.length; n++) {
            Step step = known.get(stamps.get(n));
            lower[n] = step == null ? inferred.applyAsLong(stamps.get(n)) : step.start();
            upper[n] = step == null ? stamps.get(n) : step.end();
        }
        return stamps.within(new CellBounds<>(
                new Times(stamps.calendar(), lower),
                new Times(stamps.calendar(), upper),
                known.values().stream()
                        .anyMatch(step -> step.list.bounds().orElseThrow().climatological())));
    }

    /** What to tell the user, if only some of the steps came with bounds. */
    Optional<String> note(Times stamps) {
        return LongStream.range(0, known.isEmpty() ? 0 : stamps.size())
                .filter(n -> !known.containsKey(stamps.get(n)))
                .mapToObj(n -> "Some steps of %s have no bounds, the first at %s. %s"
                        .formatted(
                                name,
                                stamps.spell(n),
                                stamps.lasts(n)
                                        ? "Like the others, they are taken to end at their dates."
                                        : "They count for the periods of their dates."))
                .findFirst();
    }

    private Optional<LongUnaryOperator> startsFromEnds(Calendar calendar) {
        Step any = known.values().iterator().next();
        long months = DatePart.MONTH.period(calendar, any.end()) - DatePart.MONTH.period(calendar, any.start());
        return Stream.<LongUnaryOperator>of(
                        end -> {
                            long month = DatePart.MONTH.period(calendar, end);
                            return end == DatePart.MONTH.start(calendar, month)
                                    ? DatePart.MONTH.start(calendar, month - months)
                                    : end;
                        },
                        end -> end - (any.end() - any.start()))
                .filter(rule -> known.entrySet().stream()
                        .allMatch(step -> step.getValue().end() == step.getKey()
                                && step.getValue().start() == rule.applyAsLong(step.getKey())))
                .findFirst();
    }
}
