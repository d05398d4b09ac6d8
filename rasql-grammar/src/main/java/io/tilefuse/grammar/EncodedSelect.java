package io.tilefuse.grammar;

import io.tilefuse.api.RasqlException;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.model.ErrorCode;
import io.tilefuse.model.Position;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Token;

/**
 * A {@code select} with {@code encode} put around its result. It goes by tokens, since parsing needs the database's types.
 * The text is the original with two insertions, so a place in it can be traced back.
 */
public final class EncodedSelect {
    private static final Set<Integer> ENDINGS = Set.of(RasqlLexer.FROM, RasqlLexer.SEMICOLON, Token.EOF);

    private final String select;
    private final int start;
    private final int end;
    private final String opening;
    private final String closing;

    /** A result that is encoded already is left as it is. */
    public EncodedSelect(String select, String format, String options) {
        RasqlLexer lexer = new RasqlLexer(CharStreams.fromString(select));
        Token last = lexer.nextToken();
        if (last.getType() != RasqlLexer.SELECT) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("only a select can be exported")
                    .advise("Write it like select c from cube as c.");
        }
        this.select = select;
        this.start = select.offsetByCodePoints(0, last.getStopIndex() + 1);
        Token next = lexer.nextToken();
        boolean encoded = next.getText().equalsIgnoreCase("encode");
        // No expression has the word from, but as the name of a field.
        while (next.getType() != Token.EOF && (!ENDINGS.contains(next.getType()) || last.getType() == RasqlLexer.DOT)) {
            last = next;
            next = lexer.nextToken();
        }
        this.end = select.offsetByCodePoints(0, last.getStopIndex() + 1);
        this.opening = encoded ? "" : " encode(";
        this.closing = encoded ? "" : ", " + literal(format) + (options.isEmpty() ? "" : ", " + literal(options)) + ")";
    }

    public String text() {
        return select.substring(0, start) + opening + select.substring(start, end) + closing + select.substring(end);
    }

    /** An error in the {@link #text}, as one in the original. A mistake of the {@code encode} itself has no place there. */
    public RasqlException traceBack(RasqlException error) {
        if (error.line() == 0) {
            return error;
        }
        int at = offsetOf(new Position(error.line(), error.column())) - opening.length();
        RasqlException unplaced = error.withoutPlace();
        if (at >= end + closing.length()) {
            return unplaced.at(positionOf(at - closing.length())).quoting(select);
        }
        if (at == end) {
            // The parser met our comma while the user's expression was unfinished.
            return ErrorCode.UNEXPECTED_TOKEN
                    .error("the expression ends too soon")
                    .at(positionOf(end))
                    .quoting(select);
        }
        return at >= start && at < end ? unplaced.at(positionOf(at)).quoting(select) : unplaced;
    }

    private int offsetOf(Position place) {
        String text = text();
        int lineStart = 0;
        for (int line = 1; line < place.line(); line++) {
            lineStart = text.indexOf('\n', lineStart) + 1;
        }
        return text.offsetByCodePoints(
                lineStart, Math.min(place.column() - 1, text.codePointCount(lineStart, text.length())));
    }

    private Position positionOf(int offset) {
        String before = select.substring(0, offset);
        return new Position(
                1 + (int) before.chars().filter(c -> c == '\n').count(),
                1 + before.codePointCount(before.lastIndexOf('\n') + 1, offset));
    }

    /** JSON's own escapes of a backslash and a quote are respelled, so that only rasql's are left. */
    private static String literal(String json) {
        return '"' + json.replace("\\\\", "\\u005c").replace("\\\"", "\\u0022").replace("\"", "\\\"") + '"';
    }
}
