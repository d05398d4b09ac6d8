package io.tilefuse.ogc.style;

import io.tilefuse.api.ErrorCode;
import io.tilefuse.api.support.Position;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.grammar.syntax.From;
import io.tilefuse.grammar.syntax.FromCollection;
import io.tilefuse.grammar.syntax.Identifier;
import io.tilefuse.grammar.syntax.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A style's expression in rasql. Layers enter it as nodes of the syntax tree, never as text.
 *
 * @param text the query whose places errors point to, with the expression on lines of its own
 */
public record RasqlFragment(String text, Statement.Select query) {
    /** Low enough for an ordinary thread's stack. */
    private static final TextLimits LIMITS = new TextLimits(100_000, 100_000, 100, 500);

    /** A string, which is passed over, or a layer's variable. */
    private static final Pattern VARIABLE = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|\\$([A-Za-z_]\\w*+)");

    public static RasqlFragment of(String fragment, String layer) {
        Map<String, From> from = new LinkedHashMap<>();
        String text = "select\n" + fragment;
        // An underscore for the dollar makes it a name, and keeps all columns.
        String parsed = VARIABLE.matcher(text).replaceAll(found -> {
            String name = found.group(1);
            if (name == null) {
                return Matcher.quoteReplacement(found.group());
            }
            from.put(name, new FromCollection(named(name.equals("Iterator") ? layer : name), named("_" + name)));
            return "_" + name;
        });
        if (!(Rasql.parse(parsed, type -> false, LIMITS) instanceof Statement.Select select)
                || select.into().isPresent()
                || select.where().isPresent()
                || !select.from().isEmpty()) {
            throw ErrorCode.UNEXPECTED_TOKEN
                    .error("a style is one expression, with no into, from or where")
                    .advise("Write $Iterator for its layer, and $Name for another.");
        }
        return new RasqlFragment(
                text,
                new Statement.Select(
                        select.result(),
                        Optional.empty(),
                        false,
                        List.copyOf(from.values()),
                        select.lets(),
                        Optional.empty()));
    }

    private static Identifier named(String name) {
        return new Identifier(Position.NOWHERE, name);
    }
}
