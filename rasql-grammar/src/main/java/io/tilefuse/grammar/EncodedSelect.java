package io.tilefuse.grammar;

import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.model.ErrorCode;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/** Puts {@code encode} around the result of a {@code select}. It goes by tokens, since parsing needs the database's types. */
final class EncodedSelect {
    private static final Set<Integer> ENDINGS = Set.of(RasqlLexer.FROM, RasqlLexer.SEMICOLON, Token.EOF);

    private EncodedSelect() {}

    static String of(String select, String format, String options) {
        RasqlLexer lexer = new RasqlLexer(CharStreams.fromString(select));
        Token last = lexer.nextToken();
        if (last.getType() != RasqlLexer.SELECT) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("only a select can be exported")
                    .advise("Write it like select c from cube as c.");
        }
        int start = select.offsetByCodePoints(0, last.getStopIndex() + 1);
        Token next = lexer.nextToken();
        if (next.getText().equalsIgnoreCase("encode")) {
            return select;
        }
        // No expression has the word from, but as the name of a field.
        while (next.getType() != Token.EOF && (!ENDINGS.contains(next.getType()) || last.getType() == RasqlLexer.DOT)) {
            last = next;
            next = lexer.nextToken();
        }
        int end = select.offsetByCodePoints(0, last.getStopIndex() + 1);
        return select.substring(0, start) + " encode("
                + select.substring(start, end).stripLeading() + ", " + literal(format)
                + (options.isEmpty() ? "" : ", " + literal(options)) + ")" + select.substring(end);
    }

    /** JSON's own escapes of a backslash and a quote are respelled, so that only rasql's are left. */
    private static String literal(String json) {
        return '"' + json.replace("\\\\", "\\u005c").replace("\\\"", "\\u0022").replace("\"", "\\\"") + '"';
    }
}
