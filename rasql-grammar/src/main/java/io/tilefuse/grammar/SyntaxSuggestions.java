package io.tilefuse.grammar;

import static io.tilefuse.grammar.generated.RasqlLexer.CAST;
import static io.tilefuse.grammar.generated.RasqlLexer.CLIP;
import static io.tilefuse.grammar.generated.RasqlLexer.CLOSE_BRACE;
import static io.tilefuse.grammar.generated.RasqlLexer.CLOSE_BRACKET;
import static io.tilefuse.grammar.generated.RasqlLexer.CLOSE_PARENTHESIS;
import static io.tilefuse.grammar.generated.RasqlLexer.COLON;
import static io.tilefuse.grammar.generated.RasqlLexer.COMMA;
import static io.tilefuse.grammar.generated.RasqlLexer.DOT;
import static io.tilefuse.grammar.generated.RasqlLexer.FIELD_NUMBER;
import static io.tilefuse.grammar.generated.RasqlLexer.FROM;
import static io.tilefuse.grammar.generated.RasqlLexer.INTO;
import static io.tilefuse.grammar.generated.RasqlLexer.LESS;
import static io.tilefuse.grammar.generated.RasqlLexer.MDARRAY;
import static io.tilefuse.grammar.generated.RasqlLexer.MINUS;
import static io.tilefuse.grammar.generated.RasqlLexer.OPEN_BRACE;
import static io.tilefuse.grammar.generated.RasqlLexer.OPEN_BRACKET;
import static io.tilefuse.grammar.generated.RasqlLexer.OPEN_PARENTHESIS;
import static io.tilefuse.grammar.generated.RasqlLexer.OVER;
import static io.tilefuse.grammar.generated.RasqlLexer.PARAMETER;
import static io.tilefuse.grammar.generated.RasqlLexer.SDOM;
import static io.tilefuse.grammar.generated.RasqlLexer.SEMICOLON;
import static io.tilefuse.grammar.generated.RasqlLexer.SLASH;
import static io.tilefuse.grammar.generated.RasqlLexer.STAR;
import static io.tilefuse.grammar.generated.RasqlLexer.STRING;
import static io.tilefuse.grammar.generated.RasqlLexer.STRUCT;
import static io.tilefuse.grammar.generated.RasqlLexer.WHERE;
import static io.tilefuse.grammar.generated.RasqlLexer.WORD;

import io.tilefuse.api.support.Position;
import io.tilefuse.api.support.Suggestions;
import io.tilefuse.api.type.Atom;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Guesses what slip lies behind an unexpected token, and says how to mend it. The surer guesses come first. */
final class SyntaxSuggestions {
    static final String DECIMAL_POINT = "Write digits on both sides of a decimal point, as in 0.5 and 1.0.";
    static final String PARAMETERS = "The arrays sent with a statement are $1, $2 and so on.";
    static final String ARRAY_LITERAL =
            "An array literal holds only literals, as in <[0:1,0:1] 1, 2; 3, 4>. To compute cells, use marray.";

    /** Keywords whose misspelling passes for a variable or an alias, so that the parser stops only after it. */
    private static final List<String> MISTAKEN_FOR_NAMES = List.of("where", "tiling", "marray", "concat");

    private final TokenStream tokens;
    private final Token before;
    private final Token found;
    private final IntervalSet expected;

    /** Before the first token comes that token itself. */
    SyntaxSuggestions(TokenStream tokens, Token before, Token found, IntervalSet expected) {
        this.tokens = tokens;
        this.before = before;
        this.found = found;
        this.expected = expected;
    }

    /** Whole sentences, or none. */
    String advice(ParserRuleContext construct) {
        return unquotedPath()
                .or(new ForeignHabits(tokens, before, found, expected)::advice)
                .or(this::runOn)
                .or(this::wrongWord)
                .or(this::misplaced)
                .or(() -> SyntaxExamples.of(construct))
                .or(this::unbalanced)
                .orElse("");
    }

    /** A path without quotes passes for a collection as far as its first word goes. */
    private Optional<String> unquotedPath() {
        boolean afterFrom = before.getType() == FROM
                || (before.getTokenIndex() > 0
                        && tokens.get(before.getTokenIndex() - 1).getType() == FROM
                        && Tokens.touch(before, found));
        return afterFrom && (is(SLASH) || is(DOT) || is(STAR))
                ? Optional.of("Write a path between double quotes, as in from \"daily/*.nc\" as c."
                        + " In a shell, put the query between single quotes.")
                : Optional.empty();
    }

    /** A statement's first word may also pass for an alias, so that the parser stops only after it. */
    private Optional<String> runOn() {
        boolean begun = ExpectedTokens.STATEMENTS.contains(found.getType())
                || (ExpectedTokens.STATEMENTS.contains(before.getType()) && beginsLaterLine(before));
        return begun && expected.contains(SEMICOLON)
                ? Optional.of("If a new statement begins here, end the one before it with a semicolon.")
                : Optional.empty();
    }

    private boolean beginsLaterLine(Token token) {
        return token.getTokenIndex() > 0
                && tokens.get(token.getTokenIndex() - 1).getLine() < token.getLine();
    }

    /** Both guesses are given if both fit, since (int) band and (a) form look alike. */
    private Optional<String> wrongWord() {
        return Stream.concat(unknownCast().stream(), misspelt().stream())
                .reduce((cast, keyword) -> cast + " " + keyword.replace("Did", "If not, did"));
    }

    private Optional<String> misspelt() {
        if (before.getType() == OVER && !expected.contains(WORD)) {
            // A misspelt condense, its operator and over pass for arithmetic on two variables.
            return Optional.of("Did you mean condense?");
        }
        return nearest(found, ExpectedTokens.keywords(expected))
                .or(() -> ExpectedTokens.WORDS.contains(found.getType()) || LiteralValue.isConstant(found)
                        ? nearest(before, MISTAKEN_FOR_NAMES)
                        : Optional.empty())
                .map(keyword -> "Did you mean " + keyword + "?");
    }

    private static Optional<String> nearest(Token word, List<String> keywords) {
        return word.getType() == WORD ? Suggestions.nearest(word.getText(), keywords) : Optional.empty();
    }

    /** A word in parentheses that is no type passes for a variable, so that the parser stops at the operand. */
    private Optional<String> unknownCast() {
        int close = before.getTokenIndex();
        boolean likeCast = close >= 2
                && before.getType() == CLOSE_PARENTHESIS
                && tokens.get(close - 1).getType() == WORD
                && tokens.get(close - 2).getType() == OPEN_PARENTHESIS
                && (close < 3 || !isFunction(tokens.get(close - 3)));
        return likeCast && (is(WORD) || is(OPEN_PARENTHESIS) || LiteralValue.isConstant(found))
                ? Optional.of("If this is a cast, " + tokens.get(close - 1).getText()
                        + " is not a cell type. Name a struct type or one of: "
                        + Stream.of(Atom.values()).map(Atom::toString).collect(Collectors.joining(", ")) + ".")
                : Optional.empty();
    }

    private static boolean isFunction(Token token) {
        return token.getType() == WORD || token.getType() == SDOM;
    }

    private Optional<String> misplaced() {
        boolean wantsOperand = expected.contains(PARAMETER);
        if (is(FIELD_NUMBER) && wantsOperand) {
            return Optional.of(DECIMAL_POINT);
        } else if (is(WORD) && LiteralValue.isConstant(before) && Tokens.touch(before, found)) {
            return Optional.of("A number's suffix is one of c, o, s, us, l, ul, f and d.");
        } else if (before.getType() == STRING
                && Tokens.touch(before, found)
                && (is(WORD) || LiteralValue.isConstant(found))) {
            return Optional.of(
                    "The quote before this ends the string. Write a quote inside one as \\\", and in a shell put the query between single quotes.");
        } else if (is(COMMA) && expected.contains(INTO) && !wantsOperand && expected.contains(Token.EOF)) {
            return Optional.of("A select has one result. To get several values, make them a struct: {a, b}.");
        } else if (is(WHERE) && expected.contains(FROM) && expected.contains(Token.EOF)) {
            return Optional.of("A where needs a from before it.");
        } else if (before.getType() == SEMICOLON && found.getTokenIndex() > 0) {
            return Optional.of("Send one statement at a time. To run a script of several, write rasql < FILE.");
        } else if (before.getType() == STAR && expected.size() == 1 && expected.contains(COLON)) {
            return Optional.of("A * is only a bound: a whole axis is *:*, and a whole array is its variable's name.");
        } else if (is(COLON) && expected.contains(CLOSE_BRACKET)) {
            return Optional.of("A range has two bounds and no step. To thin an array out, use scale.");
        } else if (wantsOperand && (is(COLON) || before.getType() == COLON)) {
            return Optional.of("Write both bounds of a range, with * for an open one, as in 10:*.");
        } else if (is(OPEN_BRACKET) && before.getType() == LESS) {
            return Optional.of(ARRAY_LITERAL);
        } else if ((is(MINUS) || is(DOT))
                && before.getType() == WORD
                && Tokens.touch(before, found)
                && !expected.contains(OPEN_BRACKET)) {
            return Optional.of("A name has only letters, digits and _.");
        } else if (before.getType() == STRUCT && expected.contains(MDARRAY)) {
            return Optional.of("Leave out the word struct, as in create type Pixel as (red char, height float).");
        } else if (!wantsOperand && expected.contains(CLIP) && ExpectedTokens.WORDS.contains(found.getType())) {
            return Optional.of("The word " + found.getText() + " cannot name a variable. Choose another.");
        }
        return Optional.empty();
    }

    private Optional<String> unbalanced() {
        Deque<Token> open = new ArrayDeque<>();
        for (int n = 0; n < found.getTokenIndex(); n++) {
            switch (tokens.get(n).getType()) {
                case OPEN_PARENTHESIS, CAST, OPEN_BRACKET, OPEN_BRACE -> open.push(tokens.get(n));
                case CLOSE_PARENTHESIS, CLOSE_BRACKET, CLOSE_BRACE -> open.pop();
                default -> {}
            }
        }
        if (open.isEmpty()) {
            return is(CLOSE_PARENTHESIS) || is(CLOSE_BRACKET) || is(CLOSE_BRACE)
                    ? Optional.of("This " + found.getText() + " closes nothing.")
                    : Optional.empty();
        }
        if (IntStream.of(CLOSE_PARENTHESIS, CLOSE_BRACKET, CLOSE_BRACE).noneMatch(expected::contains)) {
            return Optional.empty();
        }
        Position place = Tokens.position(open.getFirst());
        return Optional.of("The " + open.getFirst().getText() + " at line " + place.line() + ", column "
                + place.column() + " is still open.");
    }

    private boolean is(int type) {
        return found.getType() == type;
    }
}
