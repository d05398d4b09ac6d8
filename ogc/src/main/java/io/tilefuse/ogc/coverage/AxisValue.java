package io.tilefuse.ogc.coverage;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Suggestions;
import java.util.List;

/** A coordinate as a request gives it. A number is one point, and a date all the milliseconds of its period. */
public record AxisValue(double first, double last) {
    /** One that is counted as the axis's own coordinates are. */
    public static AxisValue at(double coordinate) {
        return new AxisValue(coordinate, coordinate);
    }

    public static AxisValue of(double number, CoverageAxis axis) {
        if (!Double.isFinite(number)) {
            throw ErrorCode.NO_SUCH_COORDINATE.error("%s is no coordinate", number);
        }
        return at(axis.calendar()
                .map(calendar -> new AxisLocator(axis).snapped((double) DatePeriod.ofDayNumber(number, calendar)))
                .orElse(number));
    }

    /** A date, or one of the axis's labels. */
    public static AxisValue of(String text, CoverageAxis axis) {
        if (axis.calendar().isPresent()) {
            DatePeriod period = DatePeriod.parse(text, axis.calendar().get());
            return new AxisValue((double) period.first(), (double) period.last());
        }
        List<String> labels = axis.labels()
                .orElseThrow(() -> ErrorCode.NO_SUCH_COORDINATE
                        .error("the axis %s has numbers, not \"%.60s\"", axis.label(), text)
                        .advise("Write a number, without quotes."))
                .texts();
        if (!labels.contains(text)) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("the axis %s has no step \"%.60s\"", axis.label(), text)
                    .advise(Suggestions.forName(text, labels));
        }
        return at(labels.indexOf(text));
    }
}
