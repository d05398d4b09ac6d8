package io.tilefuse.views.maps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.binder.warp.GlobePositions;
import io.tilefuse.model.axes.Axis;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The lines that place a window of a picture on the globe. Each has a column and a row of the picture for each point. */
public record MapLines(List<double[]> coasts, List<double[]> borders, List<Circle> meridians, List<Circle> parallels) {
    /** The atlas can be a few kilometres off, which would mislead in a window of fewer degrees of latitude. */
    private static final double LEAST_FOR_ATLAS = 0.5;

    private static final int MOST_CIRCLES = 9;
    private static final int CIRCLE_SEGMENTS = 180;

    /** The distances between circles, in degrees, from the least up. */
    private static final List<BigDecimal> STEPS = DoubleStream.concat(
                    IntStream.rangeClosed(-7, 0)
                            .boxed()
                            .flatMapToDouble(power -> IntStream.of(1, 2, 5)
                                    .mapToDouble(digit -> Double.parseDouble(digit + "e" + power))),
                    DoubleStream.of(10, 15, 30, 60))
            .mapToObj(BigDecimal::valueOf)
            .toList();

    /** A meridian or a parallel, as {@code 7.5°W} names it. */
    public record Circle(String label, List<double[]> pieces) {}

    /** The corners are the left, top, right and bottom of the window, in cells. */
    public static MapLines of(Plane plane, List<Double> corners) {
        if (corners.size() != 4
                || !(0 <= corners.get(0) && corners.get(0) < corners.get(2) && corners.get(2) <= plane.width())
                || !(0 <= corners.get(1) && corners.get(1) < corners.get(3) && corners.get(3) <= plane.height())) {
            throw ErrorCode.BAD_OPERAND.error(
                    "the parameter window must be the left, top, right and bottom of a part of 0,0,%d,%d",
                    plane.width(), plane.height());
        }
        PictureWindow window = new PictureWindow(plane, new GlobePositions(new GlobePlane(plane).cells()), corners);
        PictureWindow.Extent seen = window.extent();
        boolean isWide = seen.north() - seen.south() >= LEAST_FOR_ATLAS;
        return new MapLines(
                isWide ? traced(Atlas.COASTS, window) : List.of(),
                isWide ? traced(Atlas.BORDERS, window) : List.of(),
                circles(seen.west(), seen.east(), "EW", at -> window.trace(line(at, seen.south(), at, seen.north()))),
                circles(seen.south(), seen.north(), "NS", at -> window.trace(line(seen.west(), at, seen.east(), at))));
    }

    private static List<double[]> traced(List<double[]> lines, PictureWindow window) {
        return lines.stream().flatMap(line -> window.trace(line).stream()).toList();
    }

    /** Those at round degrees within a range. The sides are the letters for positive and for negative ones. */
    private static List<Circle> circles(double from, double to, String sides, DoubleFunction<List<double[]>> pieces) {
        BigDecimal step = STEPS.stream()
                .filter(degrees -> to - from <= MOST_CIRCLES * degrees.doubleValue())
                .findFirst()
                .orElseThrow();
        return LongStream.rangeClosed(
                        (long) Math.ceil(from / step.doubleValue()), (long) Math.floor(to / step.doubleValue()))
                .mapToObj(n -> step.multiply(BigDecimal.valueOf(n)))
                .map(degrees ->
                        degrees.doubleValue() > Axis.TURN / 2 ? degrees.subtract(BigDecimal.valueOf(360)) : degrees)
                .map(degrees -> new Circle(label(degrees, sides), pieces.apply(degrees.doubleValue())))
                .toList();
    }

    private static String label(BigDecimal degrees, String sides) {
        boolean hasSide = degrees.doubleValue() % (Axis.TURN / 2) != 0;
        return degrees.abs().stripTrailingZeros().toPlainString() + "°"
                + (hasSide ? String.valueOf(sides.charAt(degrees.signum() > 0 ? 0 : 1)) : "");
    }

    private static double[] line(double west, double south, double east, double north) {
        return IntStream.rangeClosed(0, CIRCLE_SEGMENTS)
                .boxed()
                .flatMapToDouble(n -> DoubleStream.of(
                        west + (east - west) * n / CIRCLE_SEGMENTS, south + (north - south) * n / CIRCLE_SEGMENTS))
                .toArray();
    }
}
