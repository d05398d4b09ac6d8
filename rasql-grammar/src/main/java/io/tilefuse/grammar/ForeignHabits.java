package io.tilefuse.grammar;

import static io.tilefuse.grammar.generated.RasqlLexer.OPEN_PARENTHESIS;
import static io.tilefuse.grammar.generated.RasqlLexer.PLUS;
import static io.tilefuse.grammar.generated.RasqlLexer.SELECT;
import static io.tilefuse.grammar.generated.RasqlLexer.WHERE;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Recognises what SQL, C or Python would write at an unexpected token, and says what rasql has in its place. */
record ForeignHabits(TokenStream tokens, Token before, Token found, IntervalSet expected) {
    private static final String QUOTES = "Write a string between straight double quotes, as in \"png\".";
    private static final String REMAINDER = "Write the remainder as mod(a, b).";
    private static final String POWER = "Write a power as pow(a, b).";
    private static final String COMMENT = "A comment runs from -- to the end of its line.";

    private static final Map<String, String> SPELLINGS = Map.ofEntries(
            Map.entry("==", "Compare with a single =."),
            Map.entry("%", REMAINDER),
            Map.entry("mod", REMAINDER),
            Map.entry("div", "Write whole division as div(a, b)."),
            Map.entry("^", POWER),
            Map.entry("**", POWER),
            Map.entry("&", "Join conditions with a word: a and b."),
            Map.entry("|", "Join conditions with a word: a or b."),
            Map.entry("!", "Negate with a word: not a."),
            Map.entry("'", QUOTES),
            Map.entry("\u201c", QUOTES),
            Map.entry("\"", "This string has no closing quote."),
            Map.entry("/*", COMMENT),
            Map.entry("#", COMMENT),
            Map.entry("$", SyntaxSuggestions.PARAMETERS));

    private static final String LISTS = "The collections and types are listed in RAS_COLLECTIONNAMES and RAS_TYPES.";

    /** SQL's words for what follows a whole statement, or stands in its place. */
    private static final Map<String, String> CLAUSES = Map.of(
            "limit", "There is no limit. Choose arrays with where, and cells with a subset.",
            "order", "Results come in the order of insertion. To order an array's slices, use sort.",
            "group", "There is no group by. A condenser groups, as in avg_cells(c along time every month).",
            "join", "List the collections with commas, and put the condition after where.",
            "exists", "There is no if exists or if not exists. " + LISTS,
            "show", LISTS,
            "list", LISTS);

    Optional<String> advice() {
        return spelling().or(this::clause).or(this::subquery);
    }

    private Optional<String> spelling() {
        int start = found.getStartIndex();
        String withNext = found.getInputStream().getText(Interval.of(start, start + 1));
        String withLast = Tokens.touch(before, found) ? before.getText() + found.getText() : "";
        return Stream.of(withLast, withNext, Tokens.lowerCase(found))
                .flatMap(text -> Stream.ofNullable(SPELLINGS.get(text)))
                .findFirst();
    }

    /** Right after a collection, a clause's first word passes for an alias, so that the parser stops only after it. */
    private Optional<String> clause() {
        boolean afterAlias = expected.contains(WHERE) && !expected.contains(PLUS);
        return Optional.ofNullable(CLAUSES.get(Tokens.lowerCase(found)))
                .or(() -> Optional.ofNullable(afterAlias ? CLAUSES.get(Tokens.lowerCase(before)) : null));
    }

    private Optional<String> subquery() {
        int select = before.getTokenIndex();
        return before.getType() == SELECT
                        && select > 0
                        && tokens.get(select - 1).getType() == OPEN_PARENTHESIS
                ? Optional.of("A select cannot stand inside another statement. Name its collection in the outer from.")
                : Optional.empty();
    }
}
