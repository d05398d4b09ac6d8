package io.tilefuse.engine.statement;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Period;
import io.tilefuse.model.axes.Times;
import io.tilefuse.model.space.Domain;
import io.tilefuse.model.space.Relocation;
import io.tilefuse.storage.contract.Change;
import io.tilefuse.storage.contract.StoredArray;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongPredicate;
import java.util.stream.LongStream;

/** {@code delete from c along time before "2020"}. What is left moves to the start of the axis, and is not rewritten. */
record StepDeletion(Statement.DeleteSteps statement) {
    /** Gives the array as it is then. */
    StoredArray apply(Change change, StoredArray array) {
        List<Axis> axes = array.metadata().map(Metadata::axes).orElse(List.of());
        List<String> names = axes.stream().map(Axis::name).toList();
        String name = statement.axis().name();
        int n = names.indexOf(name);
        if (n < 0 || axes.get(n).withoutMesh().coordinates().isEmpty()) {
            throw ErrorCode.NO_COORDINATES
                    .error("the array has no axis %s with coordinates", name)
                    .advise(
                            n < 0 && !names.isEmpty()
                                    ? Suggestions.forName(name, names)
                                    : "Coordinates come with imported files.");
        }
        Coordinates coordinates = axes.get(n).coordinates().orElseThrow();
        LongSummaryStatistics kept = LongStream.range(0, coordinates.size())
                .filter(doomed(axes.get(n).withoutMesh().coordinates().orElseThrow())
                        .negate())
                .summaryStatistics();
        if (kept.getCount() == 0) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("that would delete every step of %s: %s", name, coordinates.describe())
                    .advise("An array cannot be empty. To delete all of it, leave out the clause along.");
        }
        if (kept.getCount() != kept.getMax() - kept.getMin() + 1) {
            throw ErrorCode.NO_SUCH_COORDINATE.error("the coordinates of %s are not in order", name);
        }
        if (kept.getCount() == coordinates.size()) {
            return array;
        }
        Domain domain = array.domain();
        return change.relocate(
                array,
                Relocation.keeping(domain.with(n, domain.lo(n) + kept.getMin(), domain.lo(n) + kept.getMax()), domain),
                array.metadata()
                        .orElseThrow()
                        .withAxis(n, axes.get(n).with(coordinates.stride(kept.getMin(), 1, kept.getCount()))));
    }

    /** The limit itself stays, and so does all of a period such as a month. */
    private LongPredicate doomed(Coordinates coordinates) {
        if (coordinates instanceof Times times) {
            Period limit = Period.parseLimit(statement.limit(), times.calendar());
            return n -> statement.before() ? times.middle(n) < limit.first() : times.middle(n) > limit.last();
        }
        if (coordinates instanceof Numbers numbers
                && statement.limit().matches("[-+]?\\d+(\\.\\d+)?([eE][-+]?\\d+)?")) {
            double limit = Double.parseDouble(statement.limit());
            return n -> (statement.before() ? limit - numbers.get(n) : numbers.get(n) - limit) > numbers.slack(n);
        }
        throw ErrorCode.NO_SUCH_COORDINATE
                .error("%.60s cannot be compared with %s", statement.limit(), coordinates.describe())
                .advise("Steps can be deleted by a date on an axis of times, and by a number on one of numbers.");
    }
}
