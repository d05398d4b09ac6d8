package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.grammar.generated.RasqlParser;
import java.util.function.Predicate;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;

/**
 * The generated parser, with what a grammar cannot say: which parentheses are casts, and how deep a text may nest.
 *
 * <p>Both are settled on entry to {@code operation}, the only left-recursive rule, which is where every operand starts.
 * A semantic predicate could tell casts too, but ANTLR asks one only after reading as far as both meanings of
 * {@code (p) - a ...} stay possible, which may be to the end.
 */
final class GuardedParser extends RasqlParser {
    private final Predicate<String> isStructType;
    private final SyntaxLimit nestingLimit;
    private int nesting;
    private int lastOperand = -1;

    GuardedParser(String text, Predicate<String> isStructType, TextLimits limits) {
        this(new TokenReader(text, limits), isStructType, limits);
    }

    GuardedParser(TokenReader tokens, Predicate<String> isStructType, TextLimits limits) {
        super(new CommonTokenStream(tokens));
        this.nestingLimit = SyntaxLimit.nesting(limits);
        this.isStructType = isStructType;
        setBuildParseTree(false);
        setErrorHandler(new SyntaxErrors());
        getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    @Override
    public void enterRecursionRule(ParserRuleContext context, int state, int rule, int precedence) {
        super.enterRecursionRule(context, state, rule, precedence);
        Token first = context.start;
        lastOperand = first.getTokenIndex();
        if (nests(context.getParent())) {
            nestingLimit.check(nesting++, first);
        }
        if (first.getType() == OPEN_PARENTHESIS && atCast()) {
            ((CommonToken) first).setType(CAST);
        } else if (first.getType() == INTEGER && _input.LA(2) == DOT) {
            // Otherwise 1.e3 would be read as the field e3 of 1.
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("a number cannot end in a decimal point")
                    .advise(SyntaxSuggestions.DECIMAL_POINT)
                    .at(Tokens.position(_input.LT(2)));
        }
    }

    @Override
    public void unrollRecursionContexts(ParserRuleContext parent) {
        if (nests(parent)) {
            nesting--;
        }
        super.unrollRecursionContexts(parent);
    }

    /** Whether the token began the last operand that was read. */
    boolean isLastOperand(Token token) {
        return token.getTokenIndex() == lastOperand;
    }

    /** Right operands recurse too, but only once for each level of precedence. */
    private static boolean nests(ParserRuleContext parent) {
        return !(parent instanceof InfixContext);
    }

    private boolean atCast() {
        if (_input.LA(3) != CLOSE_PARENTHESIS) {
            return _input.LA(2) == UNSIGNED && _input.LA(3) == WORD && _input.LA(4) == CLOSE_PARENTHESIS;
        }
        Token alone = _input.LT(2);
        return ExpectedTokens.NAMES.contains(alone.getType())
                && (TypeReader.isBuiltIn(alone.getText()) || isStructType.test(alone.getText()));
    }
}
