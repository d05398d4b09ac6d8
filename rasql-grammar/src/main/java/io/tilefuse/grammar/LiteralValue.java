package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.type.Atom;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.ConstantContext;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.model.space.Domain;
import java.util.List;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** The value of a number or a bool in the text, as the {@linkplain Atom bits} of its type. */
record LiteralValue(Atom type, long bits) {
    static boolean isConstant(Token token) {
        int type = token.getType();
        return type == RasqlLexer.INTEGER
                || type == RasqlLexer.FLOAT
                || type == RasqlLexer.NON_FINITE
                || type == RasqlLexer.BOOL;
    }

    static LiteralValue of(ConstantContext constant) {
        return of(constant.sign, constant.value);
    }

    /** A literal with the sign before it, if any. A minus makes an integer signed and keeps its width. */
    static LiteralValue of(@Nullable Token sign, Token literal) {
        String text = Tokens.lowerCase(literal);
        return switch (literal.getType()) {
            case RasqlLexer.INTEGER -> integer(isMinus(sign), text, literal);
            case RasqlLexer.BOOL -> {
                if (sign != null) {
                    throw Tokens.unexpected(literal, "a number");
                }
                yield new LiteralValue(Atom.BOOL, text.equals("true") ? 1 : 0);
            }
            default -> floating(isMinus(sign), text, literal);
        };
    }

    /** An integer that is a coordinate or a size rather than a cell, so that no cell type bounds it. */
    static long whole(@Nullable Token sign, Token digits) {
        long magnitude = magnitude(Tokens.lowerCase(digits));
        if (magnitude > Domain.MOST_COORDINATE) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("%s is too large", Tokens.shown(digits))
                    .advise("Coordinates and sizes must lie within 2^60 of zero.")
                    .at(Tokens.position(digits));
        }
        return isMinus(sign) ? -magnitude : magnitude;
    }

    double toDouble() {
        return type.toDouble(bits);
    }

    Expression.Literal at(Token place) {
        return new Expression.Literal(Tokens.position(place), type, List.of(bits));
    }

    private static boolean isMinus(@Nullable Token sign) {
        return sign != null && sign.getType() == RasqlLexer.MINUS;
    }

    private static LiteralValue integer(boolean negative, String text, Token literal) {
        Atom written = switch (text.charAt(text.length() - 1)) {
            case 'c' -> Atom.CHAR;
            case 'o' -> Atom.OCTET;
            case 's' -> text.endsWith("us") ? Atom.USHORT : Atom.SHORT;
            default -> text.endsWith("ul") ? Atom.ULONG : Atom.LONG;
        };
        Atom type = negative ? Atom.integer(written.bytes(), true) : written;
        long value = negative ? -magnitude(text) : magnitude(text);
        if (value < type.least() || value > type.greatest()) {
            throw ErrorCode.OVERFLOW
                    .error(
                            "%s%s does not fit the type %s, which runs from %d to %d",
                            negative ? "minus " : "", Tokens.shown(literal), type, type.least(), type.greatest())
                    .advise("Use the suffix of a wider type: s (short), l (long), ul (unsigned long) or d (double).")
                    .at(Tokens.position(literal));
        }
        return new LiteralValue(type, value);
    }

    /** The value of the digits, or the greatest long if it is more. A hexadecimal's last c is a digit as well. */
    private static long magnitude(String text) {
        int radix = text.startsWith("0x") ? 16 : 10;
        int end = text.length();
        while (Character.digit(text.charAt(end - 1), radix) < 0) {
            end--;
        }
        try {
            return Long.parseLong(text, radix == 16 ? 2 : 0, end, radix);
        } catch (NumberFormatException tooLarge) {
            return Long.MAX_VALUE;
        }
    }

    private static LiteralValue floating(boolean negative, String text, Token literal) {
        Atom type = text.endsWith("f") && !text.equals("inf") ? Atom.FLOAT : Atom.DOUBLE;
        if (text.startsWith("nan")) {
            return new LiteralValue(type, Double.doubleToLongBits(Double.NaN));
        }
        boolean infinity = text.startsWith("inf");
        // parseDouble ignores a suffix f or d.
        double magnitude = infinity ? Double.POSITIVE_INFINITY : Double.parseDouble(text);
        LiteralValue constant = new LiteralValue(type, type.fromDouble(negative ? -magnitude : magnitude));
        if (!infinity && Double.isInfinite(constant.toDouble())) {
            throw ErrorCode.OVERFLOW
                    .error("%s does not fit the type %s", Tokens.shown(literal), type)
                    .advise("A float reaches 3.4e38 and a double 1.7e308. Infinity is written inf.")
                    .at(Tokens.position(literal));
        }
        return constant;
    }
}
