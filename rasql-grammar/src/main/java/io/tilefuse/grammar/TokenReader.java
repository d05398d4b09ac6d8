package io.tilefuse.grammar;

import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.model.StopSignal;
import io.tilefuse.model.array.MemoryArray;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/**
 * The tokens that the parser sees. An array literal is one of them, with its cells already read: the parser keeps every
 * token until it is done, which for a million cells would take a hundred times the memory of the array.
 */
final class TokenReader extends RasqlLexer {
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** A whole array literal. */
    static final class ArrayToken extends CommonToken {
        private static final long serialVersionUID = 1;

        final transient MemoryArray cells;

        ArrayToken(Token opening, MemoryArray cells, int end) {
            super(opening);
            setText(opening.getText());
            setStopIndex(end);
            this.cells = cells;
            setType(ARRAY);
        }
    }

    private final List<Token> ahead = new ArrayList<>();
    private final SyntaxLimit tokenLimit;
    private Optional<Position> place = Optional.empty();
    private int lastTaken;
    private int count;
    private boolean afterWith;

    TokenReader(String text, TextLimits limits) {
        super(characters(text, limits));
        this.tokenLimit = SyntaxLimit.tokens(limits);
    }

    /** Has every token claim one place, for a text that stands in for a name in another. */
    TokenReader allAt(Position name) {
        place = Optional.of(name);
        return this;
    }

    private static CharStream characters(String text, TextLimits limits) {
        SyntaxLimit.characters(limits).check(text.length(), new Position(1, 1));
        // With no blanks at the end, the error for a text that ends too soon points into its last line.
        return CharStreams.fromString(
                text.substring(text.startsWith(BYTE_ORDER_MARK) ? 1 : 0).stripTrailing());
    }

    @Override
    public Token nextToken() {
        Token token = take();
        if (token.getType() != EOF) {
            tokenLimit.check(++count, token);
        }
        if (token.getType() == LESS && startsDomain()) {
            token = new ArrayToken(token, new ArrayLiteralReader(this::take, token).read(), lastTaken);
        } else if (token.getType() == COORDINATES && !afterWith) {
            // Were it a name after with too, only the end of a concat would tell which of the two it is.
            ((CommonToken) token).setType(WORD);
        }
        afterWith = token.getType() == WITH;
        return token;
    }

    /** Whether a bracket, a bound and a colon come next. No comparison takes a domain, so they begin an array. */
    private boolean startsDomain() {
        if (peek(0) != OPEN_BRACKET) {
            return false;
        }
        int bound = peek(1) == MINUS || peek(1) == PLUS ? 2 : 1;
        return peek(bound + 1) == COLON;
    }

    private int peek(int distance) {
        while (ahead.size() <= distance) {
            ahead.add(super.nextToken());
        }
        return ahead.get(distance).getType();
    }

    private Token take() {
        StopSignal.check();
        CommonToken token = (CommonToken) (ahead.isEmpty() ? super.nextToken() : ahead.remove(0));
        lastTaken = token.getStopIndex();
        if (place.isPresent()) {
            token.setLine(place.get().line());
            token.setCharPositionInLine(place.get().column() - 1);
        }
        return token;
    }
}
