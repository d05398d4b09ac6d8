package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.generated.RasqlParser;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Stops the parser at its first mistake, with an error that says what could have stood there. */
final class SyntaxErrors extends DefaultErrorStrategy {
    // The parser's first choice at the current token. When it fails it has passed over every optional part and left
    // every rule that it could, so by then it expects much less than the user may write.
    private int token = -1;
    private int state;
    private @Nullable ParserRuleContext context;

    @Override
    public void sync(Parser parser) {
        int index = parser.getInputStream().index();
        if (index != token) {
            token = index;
            state = parser.getState();
            context = parser.getContext();
        }
    }

    @Override
    public Token recoverInline(Parser parser) {
        throw new InputMismatchException(parser);
    }

    @Override
    public void reportError(Parser parser, RecognitionException failure) {
        Token found = failure.getOffendingToken();
        TokenStream tokens = parser.getTokenStream();
        if (found.getType() == Token.EOF && found.getTokenIndex() == 0) {
            throw ErrorCode.PREMATURE_END
                    .error("the text is empty")
                    .advise("Write a statement, such as: select 1 + 1")
                    .at(new Position(1, 1));
        }
        Token before = tokens.get(Math.max(0, found.getTokenIndex() - 1));
        if (ExpectedTokens.CONNECTIVES.contains(before.getType()) && ((GuardedParser) parser).isLastOperand(before)) {
            // The word was taken for a variable, but far more likely the operand before it is missing.
            throw Tokens.unexpected(before, "an expression");
        }
        IntervalSet expected = expected(parser, failure);
        RasqlException error = Tokens.unexpected(found, ExpectedTokens.describe(expected));
        throw error.advise(new SyntaxSuggestions(tokens, before, found, expected).advice(parser.getContext()));
    }

    private IntervalSet expected(Parser parser, RecognitionException failure) {
        if (failure instanceof NoViableAltException choice
                && !choice.getStartToken().equals(choice.getOffendingToken())) {
            IntervalSet expected = new IntervalSet();
            choice.getDeadEndConfigs()
                    .forEach(path -> expected.addAll(parser.getATN().nextTokens(path.state)));
            expected.remove(Token.EPSILON);
            return expected;
        }
        if (token != failure.getOffendingToken().getTokenIndex()) {
            return failure.getExpectedTokens();
        }
        IntervalSet expected = parser.getATN().getExpectedTokens(state, context);
        // Any collection's name may turn out to be the host of host:port:name, but hardly anyone means that.
        return context instanceof RasqlParser.CollectionContext && expected.size() > 1
                ? expected.subtract(IntervalSet.of(RasqlParser.COLON))
                : expected;
    }
}
