package io.tilefuse.binder.locate;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.DatePart;
import io.tilefuse.model.axes.Labels;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.axes.Times;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** Finds cells on an axis by their coordinates. To find none is an error that shows what the axis has. */
public record Locator(Axis axis) {
    private static final int MOST_LABELS_SHOWN = 20;

    /** The axes of climatologies, on which a range may run over the turn of the year. */
    private static final Set<DatePart> YEARLY = Set.of(DatePart.MONTH, DatePart.DAYOFYEAR);

    public Locator {
        axis = axis.withoutMesh().bounded();
    }

    public Coordinates coordinates() {
        return axis.coordinates()
                .orElseThrow(() -> ErrorCode.NO_COORDINATES
                        .error("the axis %s has no coordinates", axis.name())
                        .advise("Select on it by index, as in a[" + axis.name() + "(0:9)]."));
    }

    public Times times() {
        return axis.times()
                .orElseThrow(() -> ErrorCode.NO_COORDINATES
                        .error("the axis %s has no dates", axis.name())
                        .advise(axis.coordinates().isPresent() ? contents() : "It has no coordinates at all."));
    }

    /** The cells of each choice in turn. */
    public PickedCells find(List<CoordinateRange> choices, boolean nearest) {
        List<PickedCells> picks = choices.stream()
                .map(choice -> found(choice, () -> find(choice, nearest)))
                .toList();
        return picks.size() == 1
                ? picks.get(0)
                : PickedCells.of(coordinates(), picks.stream().flatMapToLong(pick -> LongStream.of(pick.offsets())));
    }

    private PickedCells find(CoordinateRange choice, boolean nearest) {
        Coordinates all = coordinates();
        Optional<DatePart> cycle = DatePart.named(axis.name()).filter(YEARLY::contains);
        if (choice.isRange() && cycle.isPresent() && all instanceof Numbers numbers) {
            DoublePredicate wanted = test(cycle.get(), choice);
            return PickedCells.where(all, n -> wanted.test(numbers.get(n)));
        }
        if (all instanceof Numbers numbers) {
            return new NumberLocator(axis, numbers).find(choice, nearest);
        }
        if (all instanceof Times times) {
            return new TimeLocator(times).find(choice, nearest);
        }
        List<String> labels = ((Labels) all).texts();
        long first = choice.lo().map(key -> labels.indexOf(key.text())).orElse(0);
        long last = choice.hi().map(key -> labels.lastIndexOf(key.text())).orElse(labels.size() - 1);
        return choice.isRange()
                ? PickedCells.where(
                        all,
                        n -> Math.min(first, last) >= 0 && n >= Math.min(first, last) && n <= Math.max(first, last))
                : PickedCells.where(all, n -> all.spell(n).equals(choice.key().text()))
                        .asPoint();
    }

    /** The cells whose dates have one of the choices as a part, in the axis's order. A range may run over the turn, as 11:2 does. */
    public PickedCells find(DatePart part, List<CoordinateRange> choices) {
        int[] parts = part.of(times());
        DoublePredicate wanted = choices.stream()
                .map(choice -> test(part, choice))
                .reduce(DoublePredicate::or)
                .orElseThrow();
        String written = choices.stream().map(CoordinateRange::toString).collect(Collectors.joining(", "));
        return found(part + " " + written, () -> PickedCells.where(times(), n -> wanted.test(parts[(int) n])));
    }

    private static DoublePredicate test(DatePart part, CoordinateRange choice) {
        double lo = choice.lo().map(key -> number(part, key)).orElse(Double.NEGATIVE_INFINITY);
        double hi = choice.hi().map(key -> number(part, key)).orElse(Double.POSITIVE_INFINITY);
        return lo > hi && part != DatePart.YEAR
                ? value -> value >= lo || value <= hi
                : value -> value >= Math.min(lo, hi) && value <= Math.max(lo, hi);
    }

    private static double number(DatePart part, CoordinateKey key) {
        if (part != DatePart.SEASON) {
            return key.number();
        }
        int season = DatePart.SEASONS.indexOf(key.text().toUpperCase(Locale.ROOT));
        if (season < 0) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("there is no season %s", key.text())
                    .advise("The seasons are \"" + String.join("\", \"", DatePart.SEASONS) + "\".");
        }
        return season + 1;
    }

    private PickedCells found(Object wanted, Supplier<PickedCells> search) {
        PickedCells pick;
        try {
            pick = search.get();
        } catch (RasqlException mistake) {
            throw axis.coordinates().isPresent() ? mistake.adviseFirst(contents()) : mistake;
        }
        if (pick.isEmpty()) {
            throw ErrorCode.NO_SUCH_COORDINATE
                    .error("the axis %s has nothing at %.80s", axis.name(), wanted)
                    .advise(contents());
        }
        return pick;
    }

    /** A sentence that shows what the axis has. */
    public String contents() {
        Coordinates all = coordinates();
        String shown = all.size() <= MOST_LABELS_SHOWN
                ? LongStream.range(0, all.size()).mapToObj(all::spell).collect(Collectors.joining(", "))
                : all.describe();
        return "The axis " + axis.name() + " has " + shown + ".";
    }
}
