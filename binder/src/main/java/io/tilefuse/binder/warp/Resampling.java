package io.tilefuse.binder.warp;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.model.tree.Mode;
import io.tilefuse.model.tree.OrderStatistic;
import io.tilefuse.model.tree.Quantile;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to make a cell of one grid from those of another. */
@SuppressWarnings("ImmutableEnumChecker") // Its functions, statistics and lists never change.
public enum Resampling {
    NEAREST(0, distance -> 1, "nearest", "near"),
    BILINEAR(1, distance -> 1 - distance, "bilinear"),
    /** Catmull and Rom's, which passes through the cells. */
    CUBIC(2, d -> d <= 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2, "cubic"),
    CUBIC_SPLINE(2, d -> (d <= 1 ? (3 * d - 6) * d * d + 4 : (2 - d) * (2 - d) * (2 - d)) / 6, "cubicspline"),
    LANCZOS(3, distance -> sinc(distance) * sinc(distance / 3), "lanczos"),
    CONSERVATIVE(null, "conservative", "average"),
    MODE(new Mode(), "mode"),
    MIN(new Quantile(0), "min"),
    MAX(new Quantile(1), "max"),
    MEDIAN(new Quantile(0.5), "median", "med"),
    FIRST_QUARTILE(new Quantile(0.25), "q1"),
    THIRD_QUARTILE(new Quantile(0.75), "q3");

    private final int radius;
    private final @Nullable DoubleUnaryOperator curve;
    private final @Nullable OrderStatistic statistic;
    private final List<String> names;

    /** A method that interpolates among the cells within a radius of a centre, each weighted by a curve of its distance. */
    Resampling(int radius, DoubleUnaryOperator curve, String... names) {
        this.radius = radius;
        this.curve = curve;
        this.statistic = null;
        this.names = List.of(names);
    }

    /** A method that takes the cells which a cell overlaps. */
    Resampling(@Nullable OrderStatistic statistic, String... names) {
        this.radius = 0;
        this.curve = null;
        this.statistic = statistic;
        this.names = List.of(names);
    }

    private static double sinc(double distance) {
        return distance % 1 == 0 ? (distance == 0 ? 1 : 0) : Math.sin(Math.PI * distance) / (Math.PI * distance);
    }

    public static Optional<Resampling> named(String name) {
        return Stream.of(values())
                .filter(method -> method.names.contains(name.toLowerCase(Locale.ROOT)))
                .findFirst();
    }

    /** The method of this name, or an error that lists them all. */
    public static Resampling parse(String name) {
        return named(name)
                .orElseThrow(() -> ErrorCode.BAD_OPERAND
                        .error("there is no method %s", name)
                        .advise(Stream.of(values())
                                .map(Resampling::toString)
                                .collect(Collectors.joining(", ", "The methods are ", "."))));
    }

    /** Whether a cell is made from those around its centre, and so is missing if that lies beside the source. */
    public boolean interpolates() {
        return curve != null;
    }

    int radius() {
        return radius;
    }

    /** Absent for a method of overlaps. */
    Optional<DoubleUnaryOperator> curve() {
        return Optional.ofNullable(curve);
    }

    /** Null for a weighted mean. */
    public @Nullable OrderStatistic statistic() {
        return statistic;
    }

    /** Whether each result is one of the source's cells. */
    public boolean picks() {
        return this == NEAREST || this == MODE || this == MIN || this == MAX;
    }

    @Override
    public String toString() {
        return names.get(0);
    }
}
