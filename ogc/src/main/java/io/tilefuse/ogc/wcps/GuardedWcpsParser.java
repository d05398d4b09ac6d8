package io.tilefuse.ogc.wcps;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.model.StopSignal;
import io.tilefuse.ogc.wcps.generated.WcpsLexer;
import io.tilefuse.ogc.wcps.generated.WcpsParser;
import io.tilefuse.ogc.wcps.generated.WcpsParser.InfixContext;
import java.util.List;
import java.util.Objects;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.DefaultErrorStrategy;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.IntervalSet;

/** The generated parser, which stops at the first mistake, and at the limits on a text's size and nesting. */
final class GuardedWcpsParser extends WcpsParser {
    private static final int MOST_EXPECTED = 5;

    private final TextLimits limits;
    private int nesting;

    GuardedWcpsParser(String text, TextLimits limits) {
        super(new CommonTokenStream(new WcpsLexer(CharStreams.fromString(checked(text, limits)))));
        this.limits = limits;
        setErrorHandler(new FirstMistake());
        getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    private static String checked(String text, TextLimits limits) {
        requireAtMost(limits.characters(), text.length(), "characters", Position.NOWHERE);
        return text;
    }

    static void requireAtMost(int most, long count, String what, Position place) {
        if (count > most) {
            throw ErrorCode.LIMIT_EXCEEDED
                    .error("a query may have at most %,d %s", most, what)
                    .at(place);
        }
    }

    static Position place(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    @Override
    public Token consume() {
        StopSignal.check();
        Token token = super.consume();
        requireAtMost(limits.tokens(), token.getTokenIndex(), "tokens", place(token));
        return token;
    }

    /** Every operand starts here. Right operands recurse too, but only once for each level of precedence. */
    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        super.enterRecursionRule(context, state, rule, precedence);
        if (!(context.getParent() instanceof InfixContext)) {
            requireAtMost(limits.nesting(), nesting++, "levels of nesting", place(context.start));
        }
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        if (!(parent instanceof InfixContext)) {
            nesting--;
        }
        super.unrollRecursionContexts(parent);
    }

    private static final class FirstMistake extends DefaultErrorStrategy {
        @Override
        public void reportError(Parser parser, RecognitionException mistake) {
            throw unexpected(
                    mistake.getOffendingToken(),
                    mistake instanceof NoViableAltException late
                                    && !late.getStartToken().equals(late.getOffendingToken())
                            ? IntervalSet.EMPTY_SET
                            : mistake.getExpectedTokens());
        }

        @Override
        public Token recoverInline(Parser parser) {
            throw unexpected(parser.getCurrentToken(), parser.getExpectedTokens());
        }

        @Override
        public void sync(Parser parser) {}

        private static RasqlException unexpected(Token found, IntervalSet expected) {
            String problem = found.getType() == Token.EOF
                    ? "the text ends too soon"
                    : found.getText().equals("\"")
                            ? "this string does not end"
                            : "'%.40s' cannot stand here".formatted(found.getText());
            List<String> words = expected.toList().stream()
                    .map(type -> type == Token.EOF ? "the end" : Objects.toString(VOCABULARY.getLiteralName(type), ""))
                    .toList();
            String wanted = expected.contains(STRING)
                    ? "a value"
                    : expected.contains(WORD)
                            ? "a name"
                            : words.size() > MOST_EXPECTED || words.contains("") ? "" : String.join(" or ", words);
            return (found.getType() == Token.EOF ? ErrorCode.PREMATURE_END : ErrorCode.UNEXPECTED_TOKEN)
                    .error("%s", problem)
                    .advise(wanted.isEmpty() ? "" : "Expected " + wanted + ".")
                    .at(place(found));
        }
    }
}
