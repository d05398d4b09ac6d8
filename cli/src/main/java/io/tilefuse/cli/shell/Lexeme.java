package io.tilefuse.cli.shell;

import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A piece of a statement that is still being typed. Unlike the parser's tokens, lexemes cover any text whole. */
record Lexeme(Kind kind, String text, int start) {
    private static final Pattern ANY = Pattern.compile(
            Stream.of(Kind.values())
                    .map(kind -> "(?<" + kind + ">" + kind.pattern + ")")
                    .collect(Collectors.joining("|")),
            Pattern.DOTALL);

    /** The first that matches is taken. */
    enum Kind {
        BLANK("\\s++"),
        COMMENT("(?:--|//)[^\\r\\n]*+"),
        STRING("\"(?:[^\"\\\\]++|\\\\.?)*+\"?"),
        COMMAND("\\\\[^\\r\\n]*+"),
        PARAMETER("\\$\\d++"),
        NUMBER("\\d\\w*+(?:\\.\\d\\w*+)?"),
        WORD("\\w++"),
        SIGN(".");

        private final String pattern;

        Kind(String pattern) {
            this.pattern = pattern;
        }
    }

    static Stream<Lexeme> of(String text) {
        Matcher matcher = ANY.matcher(text);
        return matcher.results().map(found -> new Lexeme(kindOf(found), found.group(), found.start()));
    }

    private static Kind kindOf(MatchResult found) {
        int group = 1;
        while (found.start(group) < 0) {
            group++;
        }
        return Kind.values()[group - 1];
    }

    String lowerCase() {
        return text.toLowerCase(Locale.ROOT);
    }

    int end() {
        return start + text.length();
    }
}
