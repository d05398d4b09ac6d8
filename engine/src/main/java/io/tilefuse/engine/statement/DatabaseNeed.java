package io.tilefuse.engine.statement;

import io.tilefuse.api.MosaicOptions;
import io.tilefuse.api.RasqlException;
import io.tilefuse.api.support.Internal;
import io.tilefuse.grammar.Rasql;
import io.tilefuse.grammar.TextLimits;
import io.tilefuse.grammar.syntax.From;
import io.tilefuse.grammar.syntax.FromFiles;
import io.tilefuse.grammar.syntax.Statement;
import io.tilefuse.storage.snapshot.EmptySnapshot;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Whether a statement needs a database, as far as its text tells. */
@Internal
public enum DatabaseNeed {
    /** It is a query over files alone. */
    NONE,
    /** It seems to be one, but may cast to a type that a database defines, or regrid to a collection. Only a database that exists can. */
    TYPES,
    CERTAIN;

    /** Spares most statements the parser, which a server's client would load for this alone. */
    private static final Pattern MAY_NAME_FILES = Pattern.compile("(?i)\\bfrom\\s*+([\"'$./]|files\\b|--|\\w++[./])");

    public static DatabaseNeed of(String text) {
        if (!MAY_NAME_FILES.matcher(text).find()) {
            return CERTAIN;
        }
        try (DeepStack stack = new DeepStack()) {
            return stack.start(() -> byParsing(text)).join();
        }
    }

    private static DatabaseNeed byParsing(String text) {
        Set<String> predefined = new EmptySnapshot().structTypes().keySet();
        Set<String> possibleCasts = new HashSet<>();
        Statement statement;
        try {
            statement = Rasql.parse(
                    text,
                    name -> {
                        possibleCasts.add(name);
                        return predefined.contains(name);
                    },
                    TextLimits.DEFAULT);
        } catch (RasqlException mistake) {
            return possibleCasts.isEmpty() ? NONE : TYPES;
        }
        Statement query = statement instanceof Statement.Explain explain ? explain.statement() : statement;
        if (!(query instanceof Statement.Select select)
                || select.into().isPresent()
                || select.from().isEmpty()
                || !select.from().stream().allMatch(FromFiles.class::isInstance)) {
            return CERTAIN;
        }
        select.from().stream().map(From::variable).forEach(variable -> possibleCasts.remove(variable.name()));
        select.lets().forEach(let -> possibleCasts.remove(let.name().name()));
        boolean hasModel = select.from().stream()
                .anyMatch(from -> ((FromFiles) from).mosaic().containsKey(MosaicOptions.LIKE));
        return predefined.containsAll(possibleCasts) && !hasModel ? NONE : TYPES;
    }
}
