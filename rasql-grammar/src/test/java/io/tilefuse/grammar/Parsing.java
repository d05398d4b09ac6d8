package io.tilefuse.grammar;

import io.tilefuse.api.RasqlException;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Statement;

/** Parses as a database would whose only struct type is {@code Pixel}. */
final class Parsing {
    private Parsing() {}

    static Statement parse(String text) {
        return Rasql.parse(text, "Pixel"::equals, TextLimits.DEFAULT);
    }

    static Expression expression(String text) {
        return ((Statement.Select) parse("select " + text)).result();
    }

    static String printed(String expression) {
        return expression(expression).accept(new Printer());
    }

    static RasqlException refusal(String text) {
        try {
            throw new AssertionError("accepted as " + parse(text));
        } catch (RasqlException refusal) {
            return refusal;
        }
    }
}
