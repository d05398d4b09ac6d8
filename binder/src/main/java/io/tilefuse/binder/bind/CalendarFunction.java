package io.tilefuse.binder.bind;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.locate.CalendarConversion;
import io.tilefuse.binder.locate.PickedCells;
import io.tilefuse.binder.value.BoundCells;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Calendar;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code convert_calendar(array, calendar)}: a selection of the steps that the calendar has room for, under their new dates. */
record CalendarFunction(Binder binder, Expression.Call call) {
    BoundCells convert() {
        Expression source = call.arguments().get(0);
        BoundCells array = binder.array(source);
        array.requireFixedLengths();
        int time = Binder.at(source.position(), () -> CondenserClauses.timeAxis(array, Set.of()));
        Axis axis = array.axes().get(time).meaning();
        Calendar target = calendar(call.arguments().get(1));
        if (axis.times().orElseThrow().calendar() == target) {
            return array;
        }
        PickedCells steps = new CalendarConversion(axis, target).steps();
        if (steps.isEmpty()) {
            throw ErrorCode.NO_SUCH_COORDINATE.error(
                    "the %s calendar has none of the dates %s",
                    target, axis.times().orElseThrow().describe());
        }
        return Selections.picked(array, time, steps);
    }

    private Calendar calendar(Expression written) {
        String name = binder.string(written);
        return Calendar.named(name)
                .orElseThrow(() -> ErrorCode.BAD_OPERAND
                        .error("there is no calendar \"%.60s\"", name)
                        .advise(Stream.of(Calendar.values())
                                .map(Calendar::toString)
                                .collect(Collectors.joining(", ", "The calendars are ", ".")))
                        .at(written.position()));
    }
}
