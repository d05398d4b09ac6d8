package io.tilefuse.binder.locate;

import io.tilefuse.api.ErrorCode;
import java.math.BigDecimal;

/** A coordinate as a query gives it. A number may be written as a string, and a year or a label as a number. */
public record CoordinateKey(String text) {
    public static CoordinateKey of(double number) {
        return new CoordinateKey(
                Double.isFinite(number)
                        ? BigDecimal.valueOf(number).stripTrailingZeros().toPlainString()
                        : Double.toString(number));
    }

    public double number() {
        try {
            return new BigDecimal(text.strip()).doubleValue();
        } catch (NumberFormatException e) {
            throw ErrorCode.NO_SUCH_COORDINATE.error("a number is needed here, not \"%.60s\"", text);
        }
    }
}
