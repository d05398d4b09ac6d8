package io.tilefuse.formats.table;

import com.fasterxml.jackson.core.io.NumberInput;
import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** Reads the numbers of one table, and sees to it that they leave no doubt about the decimal mark. */
final class Decimals {
    private static final Pattern GROUPED = Pattern.compile("[-+]?[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern INFINITE = Pattern.compile("[-+]?inf(inity)?", Pattern.CASE_INSENSITIVE);
    private static final String ADVICE =
            "Save the table with a decimal point, commas between the fields and no grouping of thousands.";

    private final DigitGrouping thousands;
    private char mark;
    private String example = "";
    private long exampleLine;
    private boolean certain;

    Decimals(DigitGrouping thousands) {
        this.thousands = thousands;
    }

    /** A {@code Long} for a whole number written as one, and otherwise a {@code Double}. */
    Number read(TableLine line, int column) {
        String text = thousands.ungroup(line.field(column).replace('\u2212', '-'));
        boolean whole = true;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            if (next == '.' || next == ',') {
                note(next, text, line);
                whole = false;
            } else if (next == 'e' || next == 'E') {
                whole = false;
            } else if ((next < '0' || next > '9') && next != '-' && next != '+') {
                if (!INFINITE.matcher(text).matches()) {
                    throw notANumber(line, column);
                }
                return text.charAt(0) == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
            }
        }
        try {
            if (whole && (text.length() < 19 || (text.length() < 21 && new BigInteger(text).bitLength() < Long.SIZE))) {
                return Long.valueOf(text);
            }
            double value = NumberInput.parseDouble(text.replace(',', '.'), true);
            if (Double.isInfinite(value)) {
                throw line.error("has '%.60s', which is too large for a double", text);
            }
            return value;
        } catch (NumberFormatException e) {
            throw notANumber(line, column);
        }
    }

    /** As {@link #read}, for a coordinate. */
    Number readFinite(TableLine line, int column) {
        Number number = read(line, column);
        if (!Double.isFinite(number.doubleValue())) {
            throw line.error("has '%.60s' in column %d, which is no coordinate", line.field(column), column + 1);
        }
        return number;
    }

    /** Throws if every mark may as well group thousands. A point does so only where commas are not the separator. */
    void finish(char separator) {
        if (!certain && (mark == ',' || (mark == '.' && separator == ';'))) {
            throw ErrorCode.CONVERSION_FAILED
                    .error(
                            "line %d has '%s', and no number shows whether '%c' is the decimal mark or groups thousands",
                            exampleLine, example, mark)
                    .advise(ADVICE);
        }
    }

    private void note(char found, String text, TableLine line) {
        if (thousands.areGroupedBy(found)) {
            throw line.error("has '%.60s', but in other numbers '%c' groups thousands", text, found)
                    .advise(ADVICE);
        }
        if (mark == 0) {
            mark = found;
            example = text;
            exampleLine = line.number();
        } else if (found != mark) {
            throw line.error(
                            "has a '%c' in '%.60s', but line %d has a '%c' in '%.60s': one of them may group thousands",
                            found, text, exampleLine, mark, example)
                    .advise(ADVICE);
        }
        certain = certain
                || thousands.areGroupedBy(found == '.' ? ',' : '.')
                || !GROUPED.matcher(text).matches();
    }

    private static RasqlException notANumber(TableLine line, int column) {
        return line.error("has '%.60s' in column %d, which is not a number", line.field(column), column + 1)
                .advise(
                        "Write numbers with no units and any minus sign first, and leave a missing one empty."
                                + " Remove totals and notes below the table. A column of text must label the rows, or be the same in every row of a table with dates.");
    }
}
