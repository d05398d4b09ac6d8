package io.tilefuse.grammar;

import static io.tilefuse.grammar.generated.RasqlLexer.ALONG;
import static io.tilefuse.grammar.generated.RasqlLexer.AND;
import static io.tilefuse.grammar.generated.RasqlLexer.BOOL;
import static io.tilefuse.grammar.generated.RasqlLexer.COLON;
import static io.tilefuse.grammar.generated.RasqlLexer.COORDINATES;
import static io.tilefuse.grammar.generated.RasqlLexer.DOT;
import static io.tilefuse.grammar.generated.RasqlLexer.ELSE;
import static io.tilefuse.grammar.generated.RasqlLexer.END;
import static io.tilefuse.grammar.generated.RasqlLexer.EQUAL;
import static io.tilefuse.grammar.generated.RasqlLexer.FIELD_NUMBER;
import static io.tilefuse.grammar.generated.RasqlLexer.FLOAT;
import static io.tilefuse.grammar.generated.RasqlLexer.GREATER;
import static io.tilefuse.grammar.generated.RasqlLexer.GREATER_EQUAL;
import static io.tilefuse.grammar.generated.RasqlLexer.INTEGER;
import static io.tilefuse.grammar.generated.RasqlLexer.INTO;
import static io.tilefuse.grammar.generated.RasqlLexer.IS;
import static io.tilefuse.grammar.generated.RasqlLexer.LESS;
import static io.tilefuse.grammar.generated.RasqlLexer.LESS_EQUAL;
import static io.tilefuse.grammar.generated.RasqlLexer.MAX;
import static io.tilefuse.grammar.generated.RasqlLexer.MIN;
import static io.tilefuse.grammar.generated.RasqlLexer.MINUS;
import static io.tilefuse.grammar.generated.RasqlLexer.NON_FINITE;
import static io.tilefuse.grammar.generated.RasqlLexer.NULL;
import static io.tilefuse.grammar.generated.RasqlLexer.OPEN_BRACKET;
import static io.tilefuse.grammar.generated.RasqlLexer.OR;
import static io.tilefuse.grammar.generated.RasqlLexer.OVERLAY;
import static io.tilefuse.grammar.generated.RasqlLexer.PARAMETER;
import static io.tilefuse.grammar.generated.RasqlLexer.PLUS;
import static io.tilefuse.grammar.generated.RasqlLexer.SDOM;
import static io.tilefuse.grammar.generated.RasqlLexer.SEMICOLON;
import static io.tilefuse.grammar.generated.RasqlLexer.SLASH;
import static io.tilefuse.grammar.generated.RasqlLexer.STAR;
import static io.tilefuse.grammar.generated.RasqlLexer.STRING;
import static io.tilefuse.grammar.generated.RasqlLexer.THEN;
import static io.tilefuse.grammar.generated.RasqlLexer.UNEQUAL;
import static io.tilefuse.grammar.generated.RasqlLexer.USING;
import static io.tilefuse.grammar.generated.RasqlLexer.VALUES;
import static io.tilefuse.grammar.generated.RasqlLexer.WITH;
import static io.tilefuse.grammar.generated.RasqlLexer.WORD;
import static io.tilefuse.grammar.generated.RasqlLexer.XOR;

import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Puts a set of tokens into plain words, with one phrase for each family that it holds. */
final class ExpectedTokens {
    static final IntervalSet WORDS = firstOf(RasqlParser.RULE_word);
    static final IntervalSet NAMES = firstOf(RasqlParser.RULE_name);
    static final IntervalSet STATEMENTS = firstOf(RasqlParser.RULE_request);
    static final IntervalSet OPERANDS = firstOf(RasqlParser.RULE_operation);

    /** Words that may name a variable, but mostly follow an expression. */
    static final IntervalSet CONNECTIVES =
            setOf(ALONG, AND, ELSE, END, INTO, OR, OVERLAY, THEN, USING, VALUES, WITH, XOR);

    private static final IntervalSet KEYWORDS = WORDS.or(setOf(COORDINATES));

    private static final IntervalSet OPERATORS = setOf(
            PLUS,
            MINUS,
            STAR,
            SLASH,
            EQUAL,
            UNEQUAL,
            LESS,
            LESS_EQUAL,
            GREATER,
            GREATER_EQUAL,
            MAX,
            MIN,
            IS,
            AND,
            OR,
            XOR,
            OVERLAY,
            NULL,
            SDOM,
            DOT,
            FIELD_NUMBER,
            OPEN_BRACKET);

    private static final List<Family> FAMILIES = List.of(
            new Family("an expression", OPERANDS, setOf(STAR)),
            new Family("a name or a path in double quotes", firstOf(RasqlParser.RULE_source), setOf()),
            new Family("a name", WORDS, setOf(STRING)),
            new Family("a name", NAMES, setOf()),
            new Family("an operator", OPERATORS, setOf(COLON)),
            new Family("a number", firstOf(RasqlParser.RULE_constant), setOf(PARAMETER)),
            new Family("an integer", setOf(INTEGER), setOf(PLUS, MINUS)),
            new Family("a number", setOf(FLOAT, NON_FINITE, BOOL), setOf()),
            new Family("a name", setOf(WORD), setOf()),
            new Family("a string", setOf(STRING), setOf(PARAMETER)),
            new Family("the end of the statement", setOf(Token.EOF), setOf(SEMICOLON)));

    /** The phrase stands for the members if all are expected, and then for the implied tokens too. */
    private record Family(String phrase, IntervalSet members, IntervalSet implied) {}

    private ExpectedTokens() {}

    static String describe(IntervalSet expected) {
        Set<Integer> rest = new TreeSet<>(expected.toList());
        List<String> phrases = new ArrayList<>();
        for (Family family : FAMILIES) {
            if (rest.containsAll(family.members().toSet())) {
                phrases.add(family.phrase());
                rest.removeAll(family.members().toSet());
                rest.removeAll(family.implied().toSet());
            }
        }
        List<String> all = Stream.concat(rest.stream().map(RasqlLexer.VOCABULARY::getDisplayName), phrases.stream())
                .distinct()
                .toList();
        int last = all.size() - 1;
        return last == 0 ? all.get(0) : String.join(", ", all.subList(0, last)) + " or " + all.get(last);
    }

    /** The keywords among the tokens, unless they are there only as names. */
    static List<String> keywords(IntervalSet expected) {
        return spellings(expected.subtract(expected.contains(WORD) ? NAMES : setOf()));
    }

    /** How the keywords among the tokens are written. */
    static List<String> spellings(IntervalSet tokens) {
        return tokens.and(KEYWORDS).toList().stream()
                .map(RasqlLexer.VOCABULARY::getLiteralName)
                .filter(Objects::nonNull)
                .map(quoted -> quoted.substring(1, quoted.length() - 1))
                .toList();
    }

    private static IntervalSet firstOf(int rule) {
        return RasqlParser._ATN.nextTokens(RasqlParser._ATN.ruleToStartState[rule]);
    }

    private static IntervalSet setOf(int... types) {
        return new IntervalSet(types);
    }
}
