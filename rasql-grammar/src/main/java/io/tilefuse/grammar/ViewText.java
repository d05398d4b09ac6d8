package io.tilefuse.grammar;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Credentials;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.generated.RasqlLexer;
import io.tilefuse.grammar.generated.RasqlParser.QueryContext;
import io.tilefuse.grammar.generated.RasqlParser.SourceContext;
import io.tilefuse.grammar.syntax.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.misc.Interval;

/** The query of a view, which is stored as text and read again by each statement that uses it. */
public final class ViewText {
    /**
     * These are no setting, so that a stored view stays readable. They are low, because views stand on one another and a
     * statement's stack has to hold them all.
     */
    private static final TextLimits LIMITS = new TextLimits(100_000, 100_000, 100, 500);

    private ViewText() {}

    /** The text of the query in a {@code create view}, unless it cannot be stored. */
    static String of(QueryContext query, TokenStream tokens) {
        if (query.into != null) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("a view stores no cells, so it takes no into")
                    .advise("Leave out either the into or the create view.")
                    .at(Tokens.position(query.into.start));
        }
        for (int n = query.start.getTokenIndex(); n <= query.stop.getTokenIndex(); n++) {
            if (tokens.get(n).getType() == RasqlLexer.PARAMETER) {
                throw ErrorCode.UNEXPECTED_TOKEN
                        .error("a view cannot have a parameter, since nobody sends one when it is read")
                        .advise("Write the value out, or store it in a collection.")
                        .at(Tokens.position(tokens.get(n)));
            }
        }
        String text = between(query.start, query.start.getStartIndex(), query.stop.getStopIndex());
        if (!Credentials.hiddenIn(text).equals(text)) {
            throw ErrorCode.NOT_SUPPORTED
                    .error(
                            "a view cannot have a URL with a password or a query string, since no credentials are stored")
                    .advise("Name the URL in each query, or import its files.")
                    .at(Tokens.position(query.start));
        }
        if (text.indexOf('\0') >= 0) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("a view cannot have the character U+0000")
                    .at(Tokens.position(query.start));
        }
        return text;
    }

    /**
     * The syntax tree of a view.
     *
     * @param name where the statement names the view. Every node has that place, since an error shows the statement
     */
    public static Statement.Select parse(String text, Predicate<String> isStructType, Position name) {
        SyntaxLimit.characters(LIMITS).check(text.length(), name);
        GuardedParser parser = new GuardedParser(new TokenReader(text, LIMITS).allAt(name), isStructType, LIMITS);
        return new StatementBuilder(parser.getTokenStream(), LIMITS).query(parser.queryAlone().body);
    }

    /** The text of a view that {@linkplain #parse parses}, with a change to each path and URL of its {@code from} clause. */
    public static String withPaths(String text, Predicate<String> isStructType, UnaryOperator<String> change) {
        QueryContext query = new GuardedParser(text, isStructType, LIMITS).queryAlone().body;
        StringBuilder changed = new StringBuilder();
        int next = 0;
        for (Token path : paths(query)) {
            String escaped =
                    change.apply(Tokens.name(path)).replace("\\", "\\\\").replace("\"", "\\\"");
            changed.append(between(path, next, path.getStartIndex())).append(escaped);
            next = path.getStopIndex();
        }
        return changed.append(between(query.start, next, query.stop.getStopIndex()))
                .toString();
    }

    private static List<Token> paths(QueryContext query) {
        List<Token> paths = new ArrayList<>();
        for (SourceContext source : query.from == null ? List.<SourceContext>of() : query.from.items) {
            if (source.path != null) {
                paths.add(source.path);
            } else if (source.files != null) {
                source.files.items.stream().filter(item -> item.path != null).forEach(item -> paths.add(item.path));
            }
        }
        return paths;
    }

    /** The characters of a token's text from one index to another, both included. */
    private static String between(Token any, int first, int last) {
        return any.getInputStream().getText(Interval.of(first, last));
    }
}
