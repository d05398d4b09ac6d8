package io.tilefuse.formats.text;

import io.tilefuse.formats.request.Options;
import java.util.List;

/** The punctuation of one kind of text. */
public record TextStyle(Axes axes, Cells cells) {
    private static final Axes LINES = new Axes("", "", "\n", "\n\n", ", ", false);
    private static final Cells BRACED = new Cells("t", "f", "{ ", ", ", " }", "null", false, false);

    public static final TextStyle READABLE = new TextStyle(LINES, BRACED);

    static final TextStyle CSV = new TextStyle(
            new Axes("{", "}", ",", ",", ",", false), new Cells("t", "f", "\"", " ", "\"", "", false, false));
    static final TextStyle JSON = new TextStyle(
            new Axes("[", "]", ",", ",", ",", true), new Cells("true", "false", "\"", " ", "\"", "null", true, false));

    /** The format parameters that {@link #with} reads. */
    static final List<String> OPTIONS = List.of(
            "trueValue",
            "falseValue",
            "dimensionStart",
            "dimensionEnd",
            "dimensionSeparator",
            "valueSeparator",
            "componentSeparator",
            "structValueStart",
            "structValueEnd",
            "outerDelimiters");

    /** What stands around and between cells. {@code outer} says whether the first axis is enclosed too. */
    public record Axes(
            String start, String end, String betweenRows, String betweenPlanes, String betweenCells, boolean outer) {}

    /** How one cell is spelled. With {@code json}, what JSON has no word for is null or goes in quotes. With {@code exact}, a real number has the digits that it needs to be read back as it is. */
    public record Cells(
            String yes,
            String no,
            String structStart,
            String betweenBands,
            String structEnd,
            String missing,
            boolean json,
            boolean exact) {}

    TextStyle exact() {
        return new TextStyle(
                axes,
                new Cells(
                        cells.yes,
                        cells.no,
                        cells.structStart,
                        cells.betweenBands,
                        cells.structEnd,
                        cells.missing,
                        cells.json,
                        true));
    }

    TextStyle with(Options options) {
        String outer = options.text("outerDelimiters", String.valueOf(axes.outer));
        if (!outer.equalsIgnoreCase("true") && !outer.equalsIgnoreCase("false")) {
            throw options.invalid("outerDelimiters", "true or false");
        }
        return new TextStyle(
                new Axes(
                        options.text("dimensionStart", axes.start),
                        options.text("dimensionEnd", axes.end),
                        options.text("dimensionSeparator", axes.betweenRows),
                        options.text("dimensionSeparator", axes.betweenPlanes),
                        options.text("valueSeparator", axes.betweenCells),
                        Boolean.parseBoolean(outer)),
                new Cells(
                        options.text("trueValue", cells.yes),
                        options.text("falseValue", cells.no),
                        options.text("structValueStart", cells.structStart),
                        options.text("componentSeparator", cells.betweenBands),
                        options.text("structValueEnd", cells.structEnd),
                        cells.missing,
                        cells.json,
                        cells.exact));
    }
}
