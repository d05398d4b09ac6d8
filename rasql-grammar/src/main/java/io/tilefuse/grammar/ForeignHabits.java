package io.tilefuse.grammar;

import static io.tilefuse.grammar.generated.RasqlLexer.AS;
import static io.tilefuse.grammar.generated.RasqlLexer.CAST;
import static io.tilefuse.grammar.generated.RasqlLexer.CLOSE_BRACE;
import static io.tilefuse.grammar.generated.RasqlLexer.CLOSE_PARENTHESIS;
import static io.tilefuse.grammar.generated.RasqlLexer.DOT;
import static io.tilefuse.grammar.generated.RasqlLexer.FROM;
import static io.tilefuse.grammar.generated.RasqlLexer.LET;
import static io.tilefuse.grammar.generated.RasqlLexer.OPEN_PARENTHESIS;
import static io.tilefuse.grammar.generated.RasqlLexer.PARAMETER;
import static io.tilefuse.grammar.generated.RasqlLexer.PLUS;
import static io.tilefuse.grammar.generated.RasqlLexer.REPLACE;
import static io.tilefuse.grammar.generated.RasqlLexer.SEL;
import static io.tilefuse.grammar.generated.RasqlLexer.SELECT;
import static io.tilefuse.grammar.generated.RasqlLexer.UNITS;
import static io.tilefuse.grammar.generated.RasqlLexer.WHERE;
import static io.tilefuse.grammar.generated.RasqlLexer.WITH;
import static io.tilefuse.grammar.generated.RasqlLexer.WORD;

import io.tilefuse.api.support.Suggestions;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Recognises what SQL, C, Python or xarray would write at an unexpected token, and says what rasql has in its place. */
record ForeignHabits(TokenStream tokens, Token before, Token found, IntervalSet expected) {
    private static final String QUOTES = "Write a string between straight double quotes, as in \"png\".";
    private static final String REMAINDER = "Write the remainder as mod(a, b).";
    private static final String POWER = "Write a power as pow(a, b).";
    private static final String SELECTION = "Select by coordinates as in sel(c, lat(52), time(\"2004\")).";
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

    private static final String LISTS =
            "The collections and types are listed in RAS_COLLECTIONNAMES and RAS_TYPES, and the views in RAS_VIEWS.";

    /** SQL's words for what follows a whole statement, or stands in its place. */
    private static final Map<String, String> CLAUSES = Map.of(
            "limit", "There is no limit. Choose arrays with where, and cells with a subset.",
            "order", "Results come in the order of insertion. To order an array's slices, use sort.",
            "group", "There is no group by. A condenser groups, as in avg_cells(c along time every month).",
            "between", "There is no between. To select a range of coordinates, write sel(c, lat(45:58)).",
            "join", "List the collections with commas, and put the condition after where.",
            "exists", "There is no if exists or if not exists. " + LISTS,
            "show", LISTS,
            "list", LISTS);

    Optional<String> advice() {
        return spelling()
                .or(this::clause)
                .or(this::subquery)
                .or(this::selection)
                .or(this::method)
                .or(this::naming);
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

    /** A criterion of {@code sel} is no expression, so the parser may stop within a call that was meant for one. */
    private Optional<String> selection() {
        int open = 0;
        for (int n = found.getTokenIndex() - 1; n > 0; n--) {
            int type = tokens.get(n).getType();
            open += type == OPEN_PARENTHESIS || type == CAST ? 1 : type == CLOSE_PARENTHESIS ? -1 : 0;
            if (open == 1) {
                open = 0;
                if (Tokens.lowerCase(tokens.get(n - 1)).matches("\\wsel|sel\\w")) {
                    return Optional.of("Did you mean sel? " + SELECTION);
                }
            }
        }
        return Optional.empty();
    }

    /** The words that name things, in the places that other languages have for them. */
    private Optional<String> naming() {
        int type = found.getType();
        if (type == LET || (type == WITH && found.getTokenIndex() == 0)) {
            return Optional.of("Name expressions between from and where, as in select v * v from c let v = c + 1.");
        }
        if (type == AS && expected.contains(CLOSE_BRACE)) {
            return Optional.of("A field's name comes before it, as in {low: a, high: b}.");
        }
        if ((type == AS || type == UNITS || type == REPLACE)
                && expected.contains(FROM)
                && expected.contains(Token.EOF)) {
            return Optional.of("The order is: select e as name units \"K\" into c replace from ...");
        }
        return Optional.empty();
    }

    /** {@code c.mean()}, {@code np.mean(c)}, CDO's {@code timmean c}, or a function whose name is a keyword here. */
    private Optional<String> method() {
        if (found.getType() == WHERE && tokens.LT(2).getType() == OPEN_PARENTHESIS && expected.contains(PARAMETER)) {
            return ForeignNames.advice(found.getText());
        }
        if (found.getType() == WORD
                && before.getType() == WORD
                && expected.contains(PLUS)
                && Suggestions.nearest(found.getText(), ExpectedTokens.keywords(expected))
                        .isEmpty()) {
            return ForeignNames.advice(before.getText());
        }
        int name = before.getTokenIndex();
        if (found.getType() != OPEN_PARENTHESIS
                || name == 0
                || tokens.get(name - 1).getType() != DOT) {
            return Optional.empty();
        }
        return Optional.of(
                before.getType() == SEL
                        ? SELECTION
                        : ForeignNames.advice(before.getText())
                                .orElse("A function comes before its arguments, as in " + before.getText() + "(c)."));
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
