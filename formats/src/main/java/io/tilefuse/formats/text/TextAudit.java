package io.tilefuse.formats.text;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.model.space.Domain;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the values read from a text are the ones that its author meant.
 *
 * <p>rasql takes values in order, whatever separates them, and ignores those that are left over. So a decimal comma,
 * an empty field or a column of row numbers would shift cells without a sign. But each also changes the number of
 * values. A text with exactly as many as the domain needs is therefore taken as it is, and values may be left over
 * only if nothing about the text is in doubt.
 */
final class TextAudit {
    private static final String COMMA_ADVICE =
            "If the comma is a decimal mark, set the format parameter decimalSeparator"
                    + " to a comma. If thousands are grouped, save the numbers without grouping.";

    private record Doubt(String cause, String advice) {}

    private final Domain domain;
    private final int channels;

    private long values;
    private long rows;
    private long firstLine;
    private long firstWidth;
    private long line;
    private long width;
    private boolean nested;
    private WordScanner.Gap usualGap = WordScanner.Gap.NONE;

    // One doubt of each kind.
    private @Nullable Doubt heading;
    private @Nullable Doubt empty;
    private @Nullable Doubt split;
    private @Nullable Doubt ragged;
    private @Nullable Doubt emptyRow;
    private @Nullable Doubt parentheses;

    TextAudit(Domain domain, int channels) {
        this.domain = domain;
        this.channels = channels;
    }

    /** Notes that the line of the current word is skipped as a title or a header. */
    void heading(WordScanner words) {
        // The last such line is the likeliest to be a row of data.
        heading = new Doubt(
                format(
                        "line %d starts with '%.60s', so all up to its end was skipped as a heading",
                        words.line(), words.word()),
                "Leave out columns of labels, and write a missing number as nan.");
    }

    /** Notes that the current word is a value, needed or not. */
    void value(WordScanner words) {
        switch (words.gap()) {
            case LINE_BREAK -> startRow(words.line());
            case BRACKET -> {}
            case EMPTY_FIELD -> {
                if (empty == null) {
                    empty = new Doubt(before(words), "Write a missing number as nan, or as a null value.");
                }
            }
            default -> checkSeparator(words);
        }
        if (words.parenthesized() && parentheses == null) {
            parentheses = new Doubt(
                    format("'(%.60s)' on line %d may be a negative amount", words.word(), words.line()),
                    "Write it with a minus sign, or without the parentheses.");
        }
        nested = words.nested();
        values++;
        width++;
    }

    /** Throws unless the text fills the domain beyond doubt. */
    void finish() {
        endRow();
        boolean table = !nested && rows > 1;
        if (table && parentheses != null) {
            throw ErrorCode.CONVERSION_FAILED.error("%s", parentheses.cause()).advise(parentheses.advice());
        }
        if (values / channels < domain.cells()) {
            throw wrongCount(first(empty, table ? ragged : null, heading)
                    .orElse(new Doubt("", "Bounds are inclusive: [0:9] has 10 cells.")));
        }
        if (values > domain.cells() * channels) {
            Optional<Doubt> doubt = first(split, empty, heading, table ? shape() : null);
            if (doubt.isPresent()) {
                throw wrongCount(doubt.get());
            }
        } else if (split != null && (empty != null || (table && rows == domain.extent(0) && ragged != null))) {
            // One fault adds values and the other takes some away, so the right count proves nothing.
            throw ErrorCode.CONVERSION_FAILED.error("%s", split.cause()).advise(split.advice());
        }
    }

    private void checkSeparator(WordScanner words) {
        WordScanner.Gap gap = words.gap();
        if (split != null || gap == usualGap || (gap == WordScanner.Gap.BLANK && channels > 1)) {
            return;
        }
        if (gap == WordScanner.Gap.QUOTED_COMMA) {
            split = new Doubt(before(words), COMMA_ADVICE);
        } else if (usualGap == WordScanner.Gap.NONE) {
            usualGap = gap;
        } else {
            split = new Doubt(before(words) + ", but other values have " + usualGap, COMMA_ADVICE);
        }
    }

    private void startRow(long number) {
        endRow();
        if (rows > 0 && number > line + 1 && emptyRow == null) {
            emptyRow = new Doubt(
                    format("line %d has no values", line + 1), "Remove it, or write a missing number as nan.");
        }
        rows++;
        line = number;
        width = 0;
    }

    private void endRow() {
        if (rows == 1) {
            firstLine = line;
            firstWidth = width;
        } else if (width != firstWidth && ragged == null) {
            ragged = new Doubt(
                    format("line %d has %d value(s) and line %d has %d", firstLine, firstWidth, line, width),
                    "Remove titles and totals, and write a missing number as nan. " + COMMA_ADVICE);
        }
    }

    /** A table with a line for each step of the first axis was meant to be read line by line. */
    private @Nullable Doubt shape() {
        if (rows < domain.extent(0)) {
            return null;
        }
        if (ragged != null || emptyRow != null) {
            return ragged != null ? ragged : emptyRow;
        }
        long[] strides = domain.strides();
        if (firstWidth > 1 && Arrays.stream(strides).noneMatch(stride -> stride * channels == firstWidth)) {
            return new Doubt(
                    format("line %d has %d values, which is not a row of the domain", firstLine, firstWidth),
                    "Remove any column of row numbers, or widen the domain. " + COMMA_ADVICE);
        }
        if (firstWidth > 1 && values - firstWidth == domain.cells() * channels) {
            return new Doubt(
                    format("there is just one row too many, so line %d may be a header", firstLine),
                    "Remove that line, or widen the domain and trim the array.");
        }
        return null;
    }

    private RasqlException wrongCount(Doubt doubt) {
        String needed = domain.cells() + " cells" + (channels > 1 ? " of " + channels + " values" : "");
        return ErrorCode.CONVERSION_FAILED
                .error(
                        "the domain %s has %s and the text has %d values%s",
                        domain, needed, values, doubt.cause().isEmpty() ? "" : ": " + doubt.cause())
                .advise(doubt.advice());
    }

    private static Optional<Doubt> first(@Nullable Doubt... doubts) {
        return Stream.of(doubts).filter(Objects::nonNull).findFirst();
    }

    private static String before(WordScanner words) {
        return format("line %d has %s before '%.60s'", words.line(), words.gap(), words.word());
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
