package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.syntax.Identifier;
import java.util.Locale;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** What a single token says. */
final class Tokens {
    private static final Pattern ESCAPE = Pattern.compile("\\\\([\"\\\\])");
    private static final int MOST_SHOWN = 40;

    private Tokens() {}

    static Position position(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    static String lowerCase(Token token) {
        return token.getText().toLowerCase(Locale.ROOT);
    }

    /** What stands between a string's quotes. */
    static String unquoted(Token string) {
        String text = string.getText();
        return text.substring(1, text.length() - 1);
    }

    /** The same, without the backslashes before quotes and backslashes. */
    static String unescaped(Token string) {
        return ESCAPE.matcher(unquoted(string)).replaceAll("$1");
    }

    /** The name that a word or a string spells. */
    static String name(Token token) {
        if (token.getType() != RasqlLexer.STRING) {
            return token.getText();
        }
        String name = unescaped(token);
        if (name.isEmpty()) {
            throw ErrorCode.UNEXPECTED_TOKEN.error("a name cannot be empty").at(position(token));
        }
        return name;
    }

    static Identifier identifier(ParserRuleContext name) {
        return new Identifier(position(name.start), name(name.start));
    }

    /** Whether nothing stands between two tokens, not even a blank. */
    static boolean touch(Token first, Token second) {
        return first.getStopIndex() + 1 == second.getStartIndex();
    }

    /** The token as a message shows it: short, on one line and visible. */
    static String shown(Token token) {
        if (token.getType() == RasqlLexer.ARRAY) {
            return "an array literal";
        }
        String text = token.getText();
        int first = text.codePointAt(0);
        if (first <= ' ' || first > '~') {
            return String.format(Locale.ROOT, "the character U+%04X", first);
        }
        String start = text.substring(0, Math.min(text.length(), MOST_SHOWN))
                .lines()
                .findFirst()
                .orElseThrow();
        String brief = start.length() < text.length() ? start + "..." : text;
        return first == '\'' ? "a single quote" : "'" + brief + "'";
    }

    /** The error for a token that stands where something else had to. */
    static RasqlException unexpected(Token found, String expected) {
        RasqlException error = found.getType() == Token.EOF
                ? ErrorCode.PREMATURE_END.error("expected %s, but the text ends", expected)
                : ErrorCode.UNEXPECTED_TOKEN.error("expected %s, but found %s", expected, shown(found));
        return error.at(position(found));
    }
}
