package io.tilefuse.ingest.join;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.formats.cf.ForecastTimes;
import io.tilefuse.geometry.crs.ReferenceSystems;
import io.tilefuse.model.axes.Axis;
import io.tilefuse.model.axes.Coordinates;
import io.tilefuse.model.axes.Crs;
import io.tilefuse.model.axes.Metadata;
import io.tilefuse.model.axes.Numbers;
import io.tilefuse.model.space.Domain;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The grid that all files must share: that of the stored array, or else of the first file.
 *
 * @param owner what to call it in a message
 */
record SharedGrid(String owner, Metadata metadata, Domain domain) {
    private static final String REGRID = "To regrid the files, name a grid with --like, or with --crs and --step.";

    /** The axis along which files join. Its unit may be one that gives no dates, such as years before the present. */
    static OptionalInt timeAxis(List<Axis> axes) {
        return IntStream.concat(
                        IntStream.range(0, axes.size())
                                .filter(n -> axes.get(n).name().equalsIgnoreCase("time")
                                        && axes.get(n).coordinates().isPresent()),
                        IntStream.range(0, axes.size())
                                .filter(n -> axes.get(n).times().isPresent()))
                .filter(n -> axes.get(n).meshLines().isEmpty())
                .findFirst();
    }

    static SharedGrid of(SourceVariable source) {
        if (source.axes().size() > Domain.MOST_AXES) {
            throw ErrorCode.LIMIT_EXCEEDED.error("%s: an array may have at most %d axes", source, Domain.MOST_AXES);
        }
        return new SharedGrid(
                source.toString(), source.metadata().withAxes(source.axes()), Domain.ofExtents(source.extents()));
    }

    /** For each axis of this grid, the one of the other that it is. They pair by name, or else by what they stand for. */
    List<Integer> pair(SharedGrid other) {
        List<Axis> ours = metadata.axes();
        List<Axis> theirs = other.metadata.axes();
        List<BiPredicate<Integer, Integer>> rules = List.of(
                (a, b) -> ours.get(a).name().equals(theirs.get(b).name()),
                (a, b) -> ours.get(a).role() != Axis.Role.OTHER
                        && ours.get(a).role() == theirs.get(b).role(),
                (a, b) -> timeAxis(ours).equals(OptionalInt.of(a))
                        && timeAxis(theirs).equals(OptionalInt.of(b)),
                (a, b) -> ours.get(a).name().isEmpty() || theirs.get(b).name().isEmpty());
        List<Integer> order = new ArrayList<>(Collections.nCopies(ours.size(), -1));
        for (BiPredicate<Integer, Integer> rule : rules) {
            for (int a = 0; a < ours.size(); a++) {
                for (int b = 0; b < theirs.size() && order.get(a) < 0; b++) {
                    if (!order.contains(b) && rule.test(a, b)) {
                        order.set(a, b);
                    }
                }
            }
        }
        if (order.contains(-1) || ours.size() != theirs.size()) {
            throw differ(other, "they have different axes");
        }
        return order;
    }

    /**
     * Requires the same cells along each axis but those that files are joined on, and there the same kind of coordinates.
     *
     * @param fitted the axes along which the other is known to have a place
     */
    void requireSame(SharedGrid other, List<Integer> order, Set<Integer> joined, Set<Integer> fitted) {
        Optional<Crs> system = other.metadata.crs();
        if (metadata.crs().isPresent()
                && system.isPresent()
                && !ReferenceSystems.same(metadata.crs().get(), system.get())) {
            throw differ(other, "their CRSs differ", REGRID);
        }
        for (int n = 0; n < order.size(); n++) {
            Axis ours = metadata.axes().get(n);
            Axis theirs = other.metadata.axes().get(order.get(n));
            boolean same = joined.contains(n)
                    ? ours.coordinates().isPresent() && theirs.coordinates().isPresent() && ofOneKind(ours, theirs)
                    : fitted.contains(n)
                            || (domain.extent(n) == other.domain.extent(order.get(n))
                                    && sameCoordinates(ours, theirs)
                                    && ours.numbers().isEmpty());
            // The CRS vouches for the units of x and y, which each format spells its own way.
            boolean otherUnit = ours.role() == Axis.Role.OTHER
                    && !ours.unit().isEmpty()
                    && !theirs.unit().isEmpty()
                    && !ours.unit().equals(theirs.unit());
            if (!same && ours.times().isPresent() && theirs.times().isPresent() && !ofOneKind(ours, theirs)) {
                throw differ(
                        other, "their calendars differ, and their steps are not the same months, seasons or years");
            }
            if (ForecastTimes.areRunsAndValidTimes(ours, theirs)) {
                throw differ(other, "one is dated by the valid times of its forecasts, and the other by their runs");
            }
            if (!same || otherUnit) {
                String how = "they differ along " + nameOf(n) + firstDifference(ours, theirs);
                throw ours.role() != Axis.Role.OTHER
                                && ours.coordinates().isPresent()
                                && theirs.coordinates().isPresent()
                        ? differ(other, how, REGRID)
                        : differ(other, how);
            }
        }

        if (!metadata.rotation().equals(other.metadata.rotation())) {
            throw differ(other, "they are rotated or placed differently", REGRID);
        }
    }

    private static boolean ofOneKind(Axis ours, Axis theirs) {
        if (ours.times().isPresent() && theirs.times().isPresent()) {
            return ours.times().get().sharesCalendar(theirs.times().get());
        }
        return ours.times().isEmpty()
                && theirs.times().isEmpty()
                && ours.numbers().isPresent() == theirs.numbers().isPresent();
    }

    private static boolean sameCoordinates(Axis ours, Axis theirs) {
        return ours.coordinates()
                .map(these -> theirs.coordinates().filter(these::matches).isPresent())
                .orElse(theirs.coordinates().isEmpty());
    }

    /** Two long lists may look alike at both ends. */
    private static String firstDifference(Axis ours, Axis theirs) {
        if (ours.meshLines().isPresent() || theirs.meshLines().isPresent()) {
            return ", where their cells have other latitudes and longitudes";
        }
        if (ours.numbers().isEmpty() || theirs.numbers().isEmpty()) {
            return "";
        }
        Numbers these = ours.numbers().get();
        Numbers those = theirs.numbers().get();
        return LongStream.range(0, these.size() == those.size() ? these.size() : 0)
                .filter(n -> Math.abs(these.get(n) - those.get(n)) > Math.max(these.slack(n), those.slack(n)))
                .mapToObj(n -> ", first at index " + n + " (" + those.spell(n) + " and " + these.spell(n) + ")")
                .findFirst()
                .orElse("");
    }

    private RasqlException differ(SharedGrid other, String how) {
        return differ(
                other,
                how,
                other.domain.dimension() < domain.dimension()
                        ? "If the file's name holds what it lacks, give --pattern."
                        : "Convert the file first, or import it into another collection.");
    }

    private RasqlException differ(SharedGrid other, String how, String advice) {
        return ErrorCode.GRIDS_DIFFER
                .error("%s does not match the grid of %s: %s", other.owner, owner, how)
                .advise(other.show() + "\n  " + show() + "\n  " + advice);
    }

    private String show() {
        StringBuilder text = new StringBuilder(owner + ":");
        for (int n = 0; n < domain.dimension(); n++) {
            Axis axis = metadata.axes().get(n);
            text.append("\n    ")
                    .append(nameOf(n))
                    .append(": ")
                    .append(axis.coordinates().map(Coordinates::describe).orElse(domain.extent(n) + " cells"))
                    .append(axis.times()
                            .map(times -> ", " + times.calendar() + " calendar")
                            .orElse(axis.unit().isEmpty() ? "" : " " + axis.unit()));
        }
        metadata.crs().ifPresent(crs -> text.append("\n    CRS: ").append(ReferenceSystems.describe(crs)));
        metadata.rotation().ifPresent(rotation -> text.append("\n    ").append(rotation));
        return text.toString();
    }

    private String nameOf(int axis) {
        String name = metadata.axes().get(axis).name();
        return name.isEmpty() ? "axis " + axis : name;
    }
}
