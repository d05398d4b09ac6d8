package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Position;
import io.tilefuse.api.type.CellType;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.syntax.Expression;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.model.tile.Layout;
import java.util.List;
import java.util.function.Predicate;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Reads rasql. Any number of threads may do so at once. */
public final class Rasql {
    private Rasql() {}

    /**
     * The syntax tree of one statement. Reading recurses as deep as the tree is, and an open bracket can take 1.5 KB of
     * stack, so a text of more than 250 characters should be read on a thread with a large stack.
     *
     * @param isStructType tells the cast {@code (P) -a} from the subtraction {@code (p) - a}; it is asked only about a
     *     name that stands alone in parentheses
     * @throws RasqlException at the first mistake, with its position
     */
    public static Statement parse(String text, Predicate<String> isStructType, TextLimits limits) {
        GuardedParser parser = new GuardedParser(text, isStructType, limits);
        return new StatementBuilder(parser.getTokenStream(), limits).build(parser.request());
    }

    /**
     * The cell type that a {@code basetype} parameter spells, such as {@code struct{char a, unsigned short b}}.
     *
     * @throws RasqlException with no position, since the text is not the statement's
     */
    public static CellType parseCellType(String text) {
        try {
            return TypeReader.baseType(new GuardedParser(text, name -> false, TextLimits.DEFAULT).baseType());
        } catch (RasqlException mistake) {
            throw ErrorCode.CONVERSION_FAILED
                    .error("'%.100s' is not a cell type: %s", text, mistake.problem())
                    .advise("Write a type such as long, unsigned short or struct{char a, float b}.");
        }
    }

    /** A number or a bool as rasql types it, such as {@code 255c} or {@code 1e3}, for a language that has the same. */
    public static Expression.Literal literal(boolean negative, String text, Position place) {
        CommonToken token = new CommonToken(new RasqlLexer(CharStreams.fromString(text)).nextToken());
        token.setLine(place.line());
        token.setCharPositionInLine(place.column() - 1);
        return LiteralValue.of(negative ? new CommonToken(RasqlLexer.MINUS) : null, token)
                .at(token);
    }

    /** The layout that a text gives when it follows the word {@code tiling}. */
    public static Layout parseTiling(String text) {
        try {
            String clauses = "tiling " + text.replaceFirst("(?i)^\\s*tiling\\s", "");
            return LayoutBuilder.build(
                    new GuardedParser(clauses, name -> false, TextLimits.DEFAULT).layoutAlone().clauses);
        } catch (RasqlException mistake) {
            throw ErrorCode.BAD_TILING
                    .error("'%.100s' is not a tiling: %s", text, mistake.problem())
                    .advise("Write what would follow tiling in an insert, such as regular [0:0,0:511,0:511].");
        }
    }

    public static List<String> keywords() {
        return ExpectedTokens.spellings(IntervalSet.of(1, RasqlLexer.VOCABULARY.getMaxTokenType()));
    }
}
